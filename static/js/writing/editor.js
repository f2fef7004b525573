// The rich editor. It is large, so a page loads it only when a box asks.
import { Editor, Placeholder } from "../../django_prose_editor/editor.js";
import { asTyped, hasMarkup, toMarkup } from "./markup.js";
import { suggestMentions } from "./mentions.js";
import { Refused, given, send } from "./page.js";
import { schema } from "./schema.js";
import { toolbar } from "./tools.js";

export async function openEditor({ textarea, form }, focus) {
  const label = textarea.getAttribute("aria-label");
  const frame = Object.assign(document.createElement("div"), { className: "editor" });
  const notice = Object.assign(document.createElement("p"), { className: "problem", role: "alert", hidden: true });
  const tell = (words) => Object.assign(notice, { textContent: words, hidden: !words });
  const convert = async (name, source) => (await send(given.convert, form, [[name, source]])).html;
  const read = (text) => (hasMarkup(text) ? convert("text", text).catch(() => asTyped(text)) : asTyped(text));

  // The text can change while the server reads it.
  async function current() {
    const text = textarea.value;
    const html = await read(text);
    return text === textarea.value ? html : current();
  }

  async function addImages(files) {
    for (const file of files) {
      tell(given.uploading);
      try {
        const { url } = await send(given.upload, form, [["image", file]]);
        editor.chain().focus().insertContent({ type: "image", attrs: { src: url } }).run();
        tell("");
      } catch (error) {
        return tell(error instanceof Refused ? error.message : given.failed);
      }
    }
  }

  async function paste(html, text) {
    let content = asTyped(text);
    try {
      if (html || hasMarkup(text)) content = await (html ? convert("html", html) : convert("text", text));
    } catch (error) {
      if (error instanceof Refused) tell(error.message);
    }
    if (editor.isDestroyed || !content) return;
    const line = content.match(/^<p>((?:(?!<p>).)*)<\/p>$/s)?.[1];
    if (line === undefined) return editor.commands.insertContent(content, { parseOptions: { preserveWhitespace: false } });
    const [before, after] = [/^ /, / $/].map((edge) => (edge.test(text) ? " " : ""));
    editor.view.pasteHTML(`<p data-pm-slice="1 1 []">${before}${line.trim()}${after}</p>`);
  }

  function take(event, data) {
    if (!data) return false;
    const [html, text] = [data.getData("text/html"), data.getData("text/plain")];
    if (html.includes("data-pm-slice")) return false; // from an editor like this one
    event.preventDefault();
    if (data.files.length && !(html && text)) addImages([...data.files]);
    else paste(html, text);
    return true;
  }

  const content = await current();
  if (!textarea.isConnected) return null;
  const editor = new Editor({
    element: frame,
    content,
    extensions: [...schema, Placeholder.configure({ placeholder: label })],
    // These would turn a line of dialogue into a list, and 2*3*4 into emphasis.
    enableInputRules: false,
    enablePasteRules: false,
    editorProps: {
      attributes: { class: "prose", role: "textbox", "aria-multiline": "true", "aria-label": label },
      // Caught before the editor's own handlers, which would parse foreign HTML in the page.
      handleDOMEvents: {
        paste: (_view, event) => take(event, event.clipboardData),
        drop(view, event) {
          if (view.dragging) return false;
          const place = view.posAtCoords({ left: event.clientX, top: event.clientY });
          if (place) editor.commands.setTextSelection(place.pos);
          return take(event, event.dataTransfer);
        },
      },
    },
    onUpdate() {
      tell("");
      textarea.value = toMarkup(editor.getHTML());
      textarea.dispatchEvent(new Event("input", { bubbles: true }));
    },
  });
  const toEnd = () => editor.commands.setTextSelection(editor.state.doc.content.size) && editor.view.focus();
  frame.prepend(toolbar(editor, addImages));
  frame.append(notice);
  suggestMentions(editor, frame);
  textarea.before(frame);
  if (focus || document.activeElement === textarea) toEnd();
  textarea.hidden = true;
  textarea.removeAttribute("aria-label");

  return {
    async reload(focus) {
      editor.setEditable(false, false); // or a keystroke would put the old text back
      const html = await current();
      if (editor.isDestroyed) return;
      editor.commands.setContent(html, { emitUpdate: false });
      editor.setEditable(true, false);
      if (focus) toEnd();
    },
    close() {
      editor.destroy();
      frame.remove();
      textarea.hidden = false;
      textarea.setAttribute("aria-label", label);
    },
  };
}
