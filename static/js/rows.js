// Adds a row to a list in a form, from the empty one that the server drew.
let next = 100000;

document.addEventListener("click", ({ target }) => {
  const template = target.closest("[data-add-row]")?.previousElementSibling;
  if (!template) return;
  const { name, id } = template.dataset;
  const renumbered = (text) => text.replace(/\d+$/, next);
  const markup = template.innerHTML.replaceAll(`"${name}.`, `"${renumbered(name)}.`).replaceAll(`"${id}`, `"${renumbered(id)}`);
  next += 1;
  template.insertAdjacentHTML("beforebegin", markup);
  template.previousElementSibling.querySelector("input:not([type=hidden]), select, textarea")?.focus();
});
