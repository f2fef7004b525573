// Fetches the least of the ledger that will do, and judges the rolls that a page shows.
import { recall, remember } from "./memory.js";
import { awaited, findingOf, settle } from "./own.js";
import { Fault, linesOf, same } from "./reading.js";
import { Verifier } from "./verifier.js";

// Gives the key's fingerprint and a verdict for each claim, or throws a Fault if the ledger itself fails.
export async function examine(table, claims) {
  const { head } = recall(table.campaign);
  const requests = awaited(table);
  const marks = [head?.n, ...requests.map(({ since }) => since)].filter(Boolean);
  const from = Math.min(...marks);
  const query = new URLSearchParams({ rolls: claims.map(({ n }) => n), after: marks.length ? from - 1 : "" });
  const response = await fetch(`${table.proof}?${query}`, { cache: "no-store" });
  if (!response.ok) throw new Fault("unreadable");

  const verifier = new Verifier({ gapsUpTo: from });
  const entries = [];
  try {
    for await (const entry of verifier.walk(linesOf(response.body))) entries.push(entry);
  } catch (fault) {
    if (!head || fault.code !== "numbering" || fault.at > head.n) throw fault;
    throw new Fault("rewritten");
  }
  if (verifier.campaign !== table.campaign) throw new Fault("head", "head");
  if (head && entries.find(({ n }) => n === head.n)?.hash !== head.hash) throw new Fault("rewritten");

  const { fingerprint } = verifier.keys.at(-1);
  remember(table.campaign, (memory) => {
    if (verifier.n > (memory.head?.n ?? 0)) memory.head = { n: verifier.n, hash: verifier.hash };
    memory.fingerprint ??= fingerprint;
  });
  await settle(table.campaign, requests, entries);
  return { fingerprint, verdicts: claims.map((claim) => verdictOn(claim, entries, verifier, table.campaign)) };
}

function verdictOn(claim, entries, { unbrokenFrom }, campaign) {
  const roll = entries.find(({ n, type }) => n === claim.n && type === "roll");
  const about = entries.filter(({ body }) => body?.roll === claim.n);
  if (!roll?.body) return { badge: "unchecked", checked: [] };
  if (!isTrueTo(claim, roll.body, about)) {
    // A repair can land between the page and the check; the page's next redraw has it.
    const behind = about.some((_, count) => isTrueTo(claim, roll.body, about.slice(0, count)));
    return { badge: behind ? "outdated" : "not_as_recorded", checked: [], failed: !behind };
  }

  const own = findingOf(campaign, { n: roll.n, nonce: roll.body.nonce });
  const checks = {
    signature: true,
    dice: true,
    result: roll.standing !== "unchecked",
    chain: roll.n >= unbrokenFrom,
    nonce: own && !own.fault,
    numbers: own?.asShown,
  };
  const checked = Object.keys(checks).filter((name) => checks[name]);
  if (own?.fault) return { badge: own.fault, checked, failed: true };
  if (!checks.result) return { badge: "dice_only", checked };
  if (!checks.chain) return { badge: "alone", checked };
  if (roll.standing === "weaker") return { badge: "weaker", checked };
  return { badge: checks.numbers ? "yours" : "verified", checked };
}

function isTrueTo(claim, body, about) {
  const correction = about.findLast(({ type }) => type === "correction")?.body;
  return (
    ["nonce_from", "mechanic", "spec", "dice", "result"].every((name) => same(claim[name], body[name])) &&
    ["spec", "result"].every((name) => same(claim.correction?.[name], correction?.[name])) &&
    claim.void === about.some(({ type }) => type === "void")
  );
}
