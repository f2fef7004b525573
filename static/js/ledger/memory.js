// What this browser remembers of a campaign: the last head and key, the nonces that it sent, and how they came back.
const unstored = new Map(); // for browsers that refuse storage, as long as the page lasts
const slot = (campaign) => `ledger ${campaign}`;

export function recall(campaign) {
  let kept = unstored.get(campaign);
  try {
    kept ??= JSON.parse(localStorage.getItem(slot(campaign)));
  } catch {}
  return { head: null, fingerprint: null, sent: [], own: [], ...kept };
}

// Read and written in one go, because other tabs share it.
export function remember(campaign, change) {
  const memory = recall(campaign);
  change(memory);
  try {
    localStorage.setItem(slot(campaign), JSON.stringify(memory));
    unstored.delete(campaign);
  } catch {
    unstored.set(campaign, memory);
  }
}
