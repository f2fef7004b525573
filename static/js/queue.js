// Works the queue without a mouse: J and K choose an action, digits its answer, and Enter makes the move.
const actions = () => [...document.querySelectorAll("#queue > article")];
const formOf = (action) => action?.querySelector("form.move");
let place = null; // of the action that was last answered by keyboard

function choose(action) {
  if (!action) return;
  action.tabIndex = -1;
  action.focus({ preventScroll: true });
  action.scrollIntoView({ block: "nearest" });
}

// A digit picks the button that shows it, such as a difficulty; where they are not digits, it counts along the row.
function pick(form, digit) {
  const buttons = [...(form?.querySelector(".buttons")?.querySelectorAll("input") ?? [])];
  const numbered = buttons.every(({ value }) => /^\d$/.test(value));
  (numbered ? buttons.find(({ value }) => value === digit) : buttons[digit - 1])?.click();
}

function send(action, form) {
  place = actions().indexOf(action);
  form.requestSubmit(form.querySelector("button.main"));
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.altKey || event.isComposing || document.querySelector("dialog[open]")) return;
  const current = target.closest("#queue > article");
  const form = target.closest("form.move") ?? formOf(current);
  const typing = target.isContentEditable || target.matches("textarea, select, input:not([type=radio], [type=checkbox])");
  const [all, held] = [actions(), event.ctrlKey || event.metaKey];

  if (key === "Enter" && current && form && (held || target === current)) send(current, form);
  else if (key === "Escape" && typing && current) choose(current);
  else if (typing || held) return;
  else if (key.toLowerCase() === "j") choose(all[all.indexOf(current) + 1]);
  else if (key.toLowerCase() === "k") choose(all[Math.max(all.indexOf(current) - 1, 0)]);
  else if (key.toLowerCase() === "w") form?.querySelector("[contenteditable=true], textarea:not([hidden])")?.focus();
  else if (/^\d$/.test(key)) pick(form, key);
  else return;
  event.preventDefault();
});

// After a move, on to the next action that has one to make.
document.addEventListener("rpw:done", () => {
  if (place === null) return;
  const from = place;
  place = null;
  const next = () => choose([...actions().slice(from), ...actions()].find(formOf));
  document.addEventListener("rpw:refreshed", next, { once: true });
});
