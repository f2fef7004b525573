// Brings each box for prose to life. Its textarea always holds the text, as light markup; the editor is a view of it.
import { Draft, remembered } from "./drafts.js";
import { part, send } from "./page.js";

const boxes = new Map();

class Box {
  constructor(element) {
    this.element = element;
    this.textarea = element.querySelector("textarea");
    this.form = this.textarea.form;
    this.inDialog = Boolean(element.closest("dialog"));
    this.draft = new Draft(this);
    element.addEventListener("click", ({ target }) => target.closest("[data-switch]") && this.switch());
    if (element.dataset.prose === "rich" && !remembered.get("plain text")) this.open();
  }

  get text() {
    return this.textarea.value;
  }

  write(text, { focus = false } = {}) {
    this.textarea.value = text;
    this.textarea.dispatchEvent(new Event("input", { bubbles: true }));
    if (this.editor) this.editor.reload(focus);
    else if (focus) this.textarea.focus();
  }

  async open(focus = false) {
    if (this.opening) return;
    this.opening = true;
    try {
      const { openEditor } = await import("./editor.js");
      this.editor = await openEditor(this, focus);
      this.element.setAttribute("data-keep", "");
    } catch (error) {
      console.warn("The editor did not load, so the plain box stays", error);
    }
    this.opening = false;
  }

  close() {
    this.editor?.close();
    this.editor = null;
    this.element.removeAttribute("data-keep");
  }

  switch() {
    if (this.element.dataset.prose === "rich") remembered.set("plain text", this.editor ? true : null);
    if (!this.editor) return this.open(true);
    this.close();
    this.textarea.focus();
  }
}

function survey() {
  const gone = [...boxes.values()].filter((box) => !box.textarea.isConnected);
  for (const box of gone) {
    boxes.delete(box.textarea);
    box.close();
    box.draft.stop();
  }
  for (const textarea of document.querySelectorAll("[data-prose] > textarea")) {
    if (!boxes.has(textarea)) boxes.set(textarea, new Box(textarea.parentElement));
  }
  const keys = new Set([...boxes.values()].map((box) => box.draft.key));
  for (const box of gone) if (!box.inDialog && box.draft.unsent && !keys.has(box.draft.key)) rescue(box);
}

// A card's form goes when its action moves on, but what was typed in it must not.
function rescue({ text, draft }) {
  const card = part("rescued");
  card.querySelector("textarea").value = text;
  card.querySelector("button").addEventListener("click", () => {
    remembered.set(draft.key, null);
    card.remove();
  });
  document.getElementById("main").append(card);
}

const composer = () => boxes.get(document.getElementById("composer-text"));

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches("[data-quote]") || !composer()) return;
  event.preventDefault();
  const { text, audience } = await send(form.action, form, []).catch(() => ({}));
  if (!text) return form.submit();
  const box = composer();
  if (audience) box.draft.narrowTo(audience);
  box.write(`${box.text}\n\n${text}\n\n`.trimStart(), { focus: true });
  box.form.scrollIntoView({ block: "nearest" });
});

document.addEventListener("rpw:refreshed", () => {
  const box = composer();
  if (!box) return;
  const seen = box.form.elements.seen.value;
  const notice = box.form.querySelector("[data-meanwhile]");
  if (seen !== box.draft.seen && box.text.trim()) {
    notice.querySelector("a").href = `#post-${seen}`;
    notice.hidden = false;
  }
  box.draft.seen = seen;
});

new MutationObserver(survey).observe(document.body, { childList: true, subtree: true });
survey();
