// Brings every [data-live] part of the page up to date, leaving alone whatever the reader is working on.
import { isEdited, morph } from "./morph.js";

let latest = 0;

export async function refresh() {
  const turn = ++latest;
  const response = await fetch(location.href, { cache: "no-store" });
  if (!response.ok) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  if (turn !== latest) return;
  // Here they are inert text; parsed apart from the page, they would come alive.
  for (const fallback of fresh.querySelectorAll("noscript")) fallback.replaceChildren();
  const anchor = document.activeElement === document.body ? null : document.activeElement;
  const top = anchor?.getBoundingClientRect().top;
  for (const part of document.querySelectorAll("[data-live]")) {
    const replacement = fresh.getElementById(part.id);
    const busy = part.dataset.live === "untouched" && (isEdited(part) || part.querySelector("[name=attached]"));
    if (!replacement || busy) continue;
    morph(part, replacement, { keepEditedForms: true });
    htmx.process(part);
  }
  if (anchor?.isConnected) scrollBy(0, anchor.getBoundingClientRect().top - top);
  document.dispatchEvent(new CustomEvent("rpw:refreshed", { detail: fresh }));
}

// The server sends this once a form has done its work.
document.addEventListener("rpw:done", async ({ detail: { url, stay } }) => {
  const [, id] = url.split("#");
  if (stay && document.querySelector("[data-live]")) {
    await refresh();
    if (!id || document.getElementById(id) || document.querySelector("[data-stay]")) return;
  }
  const samePage = new URL(url, location).pathname === location.pathname && !location.search;
  samePage ? location.reload() : location.assign(url);
});
