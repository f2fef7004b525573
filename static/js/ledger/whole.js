// The page that checks a whole ledger, from the campaign or from a file that never leaves the browser.
import { canVerify } from "./bytes.js";
import { recall } from "./memory.js";
import { Fault, linesOf } from "./reading.js";
import { Verifier } from "./verifier.js";

const form = document.getElementById("checker");
const outcome = document.getElementById("outcome");
const sentences = document.getElementById("sentences").content;

function sentence(name, facts = {}) {
  const part = sentences.querySelector(`[data-say=${name}]`).cloneNode(true);
  for (const slot of part.querySelectorAll("[data-fact]")) slot.textContent = facts[slot.dataset.fact];
  return part;
}

async function hashesOf(file) {
  const hashes = [];
  try {
    for await (const { hash } of new Verifier().walk(linesOf(file.stream()))) hashes.push(hash);
  } catch (fault) {
    throw Object.assign(fault, { inOlder: true });
  }
  return hashes;
}

async function verify(stream, older) {
  const earlier = older ? await hashesOf(older) : [];
  const verifier = new Verifier();
  const notes = older ? [sentence("extends")] : [];
  let remembered;
  for await (const { n, type, hash } of verifier.walk(linesOf(stream))) {
    if (type === "key") remembered = recall(verifier.campaign).head;
    if (n <= earlier.length && earlier[n - 1] !== hash) throw new Fault("rewritten", n);
    if (n === remembered?.n) notes.push(sentence(hash === remembered.hash ? "remembered" : "misremembered", { n }));
    if (n % 200 === 0) form.querySelector("output").value = n;
  }
  if (verifier.n < earlier.length) throw new Fault("rewritten", "head");

  const { fingerprint } = form.dataset;
  const ours = verifier.campaign === form.dataset.campaign && verifier.keys.at(-1).fingerprint === fingerprint;
  return [
    sentence("valid", { n: verifier.n, ...verifier.counts }),
    ...notes,
    ...verifier.keys.map((key) => sentence(key.changed ? "changed_key" : "a_key", key)),
    sentence(!fingerprint ? "compare" : ours ? "ours" : "not_ours"),
  ];
}

function explain(fault) {
  if (!(fault instanceof Fault)) return [sentence("interrupted")];
  const which = fault.inOlder ? [sentence("in_older")] : [];
  if (fault.code === "unreadable") return [sentence("unreadable"), ...which];
  return [sentence(fault.at === "head" ? "fails_at_head" : "fails", { n: fault.at }), sentence(fault.code), ...which];
}

async function run(open) {
  const controls = form.querySelector("fieldset");
  controls.disabled = true;
  outcome.replaceChildren(sentence("working"));
  try {
    outcome.replaceChildren(...(await verify(await open(), form.elements.older.files[0])));
  } catch (fault) {
    outcome.replaceChildren(...explain(fault));
  }
  form.querySelector("output").value = "";
  controls.disabled = false;
  outcome.scrollIntoView({ block: "nearest" });
}

async function download() {
  const response = await fetch(form.dataset.ledger, { cache: "no-store" });
  if (!response.ok) throw new Error(response.statusText);
  return response.body;
}

if (canVerify) {
  form.querySelector("fieldset").disabled = false;
  form.elements.live?.addEventListener("click", () => run(download));
  form.addEventListener("change", () => {
    const [file] = form.elements.file.files;
    if (file) run(() => file.stream());
  });
} else {
  outcome.replaceChildren(sentence("no_crypto"));
}
