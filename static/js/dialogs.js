// A link marked data-dialog opens its page's form over this one.
const dialog = document.getElementById("dialog");
const body = document.getElementById("dialog-body");

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-dialog]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  body.replaceChildren();
  await htmx.ajax("GET", link.getAttribute("href"), { target: body, swap: "innerHTML" });
  if (body.children.length && !dialog.open) {
    dialog.showModal();
    body.querySelector("textarea, select, input:not([type=hidden]), button")?.focus();
  }
});

document.addEventListener("rpw:done", () => dialog.close());
dialog.addEventListener("close", () => dialog.open || body.replaceChildren());
