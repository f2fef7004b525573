// Keeps what is typed: in this browser at each keystroke, and for the composer on the server as well.
import { given, send } from "./page.js";

const PAUSE = 1000;
const RETRY = 15000;
const FIELDS = ["text", "voice", "whisper", "audience", "fallback"];

// A browser may refuse its storage, or run out of it.
export const remembered = {
  get(key) {
    try {
      return JSON.parse(localStorage.getItem(key));
    } catch {
      return null;
    }
  },
  set(key, value) {
    try {
      value === null ? localStorage.removeItem(key) : localStorage.setItem(key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  },
};

// Two devices have each changed the draft, and neither's words may be dropped.
function merged(theirs, { text, base }) {
  if (theirs === base || text.startsWith(theirs)) return text;
  return theirs.startsWith(text) ? theirs : `${theirs}\n\n${text}`;
}

export class Draft {
  constructor(box) {
    const { form } = box;
    this.box = box;
    this.url = form.dataset.draft;
    this.key = `draft ${given.member} ${form.getAttribute("action").split("#")[0]} ${form.elements.post?.value ?? ""}`;
    this.base = box.text; // as the server last had it
    this.seen = form.elements.seen?.value;
    this.listening = new AbortController();
    const on = (target, type, listener) => target.addEventListener(type, listener, { signal: this.listening.signal });
    on(form, "input", ({ target }) => FIELDS.includes(target.name) && this.changed());
    on(form, "click", ({ target }) => target.closest("[data-discard]") && confirm(given.discard) && this.discard());
    on(form, "htmx:beforeRequest", ({ target }) => target === form && (this.sent = box.text));
    on(form, "htmx:beforeOnLoad", ({ target, detail }) => target === form && this.answered(detail.xhr));
    on(window, "online", () => this.sync());
    on(document, "visibilitychange", () => (document.hidden || this.unsent ? this.sync() : this.catchUp()));
    this.restore();
  }

  get choices() {
    const fields = new FormData(this.box.form);
    return { voice: fields.get("voice"), audience: fields.has("whisper") ? fields.getAll("audience") : null };
  }

  set choices({ voice, audience }) {
    if (!this.url) return;
    const { form } = this.box;
    if ([...form.elements.voice.options].some((option) => option.value === voice)) form.elements.voice.value = voice;
    form.elements.whisper.checked = Boolean(audience);
    for (const tick of form.querySelectorAll("[name=audience]")) tick.checked = Boolean(audience?.includes(tick.value));
  }

  narrowTo(listeners) {
    const { voice, audience } = this.choices;
    this.choices = { voice, audience: (audience ?? listeners).filter((id) => listeners.includes(id)) };
  }

  restore() {
    const kept = remembered.get(this.key);
    if (!kept) return this.show(this.url && this.base ? given.saved : "");
    this.choices = kept;
    const text = merged(this.base, kept);
    if (!this.url) this.base = kept.base; // a refused form comes back with its text, which is still unsent
    this.box.write(text);
    this.show(this.unsent && this.box.text ? given.restored : "");
  }

  changed() {
    const { text } = this.box;
    this.unsent = this.url ? Boolean(text || this.base) : Boolean(text.trim()) && text !== this.base;
    this.kept = remembered.set(this.key, this.unsent ? { text, base: this.base, ...this.choices } : null);
    this.edits = (this.edits ?? 0) + 1;
    this.show("");
    this.timer ??= setTimeout(() => this.sync(), PAUSE);
  }

  async sync() {
    clearTimeout(this.timer);
    this.timer = null;
    if (!this.url || !this.unsent || this.saving) return;
    const { edits, box } = this;
    const { text } = box;
    const fields = [...new FormData(box.form)].filter(([name]) => FIELDS.includes(name));
    this.saving = true;
    // A request that outlives its page may carry only 64 kB.
    const saved = await send(this.url, box.form, fields, { keepalive: text.length < 15000 }).catch(() => null);
    this.saving = false;
    if (this.listening.signal.aborted) return;
    if (!saved) {
      this.show(this.kept ? given.unsynced : given.unsaved);
      this.timer ??= setTimeout(() => this.sync(), RETRY);
      return;
    }
    this.base = text;
    if (edits !== this.edits) {
      this.changed();
      this.unsent = true;
    } else {
      this.forget();
      this.show(text ? given.saved : "");
    }
  }

  // The writer may have gone on, or posted, from another device since this tab was last looked at.
  async catchUp() {
    if (!this.url) return;
    const { edits } = this;
    const draft = await fetch(this.url).then((response) => response.json()).catch(() => null);
    if (!draft || edits !== this.edits || draft.text.trim() === this.box.text.trim()) return;
    if (draft.text) this.choices = draft;
    this.base = draft.text;
    this.box.write(draft.text);
    this.forget();
  }

  answered(xhr) {
    const accepted = xhr.getResponseHeader("HX-Trigger")?.includes("rpw:done");
    const redrawn = xhr.status === 200 || xhr.getResponseHeader("RPW-Refusal");
    const { text } = this.box;
    if (accepted) {
      // Whatever was typed while the post was on its way begins the next one.
      const rest = text.startsWith(this.sent) ? text.slice(this.sent.length).trim() : text;
      this.base = "";
      if (this.box.inDialog) return this.forget();
      this.box.close();
      this.box.write(rest);
    } else if (redrawn && this.url) {
      this.base = this.sent;
      text === this.sent ? this.forget() : this.changed();
    }
  }

  discard() {
    this.box.write(this.url ? "" : this.box.textarea.defaultValue, { focus: true });
  }

  forget() {
    this.unsent = false;
    remembered.set(this.key, null);
  }

  show(words) {
    const { element, text } = this.box;
    const status = element.querySelector("[data-status]");
    if (!status) return;
    if (status.textContent !== words) status.textContent = words;
    element.querySelector("[data-discard]").hidden = this.url ? !text : !this.unsent;
  }

  stop() {
    this.listening.abort();
    clearTimeout(this.timer);
  }
}
