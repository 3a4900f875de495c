// Keeps the question on show from being handed to another reviewer, while someone is at the page.
const RENEW_MS = 60_000;
const AWAY_MS = 20 * 60_000;

export function keepHold() {
  let activeAt = Date.now();
  for (const name of ["keydown", "pointermove", "wheel"]) {
    document.addEventListener(name, () => (activeAt = Date.now()), { passive: true });
  }
  setInterval(() => {
    const url = document.querySelector("[data-hold-url]")?.dataset.holdUrl;
    if (!url || Date.now() - activeAt > AWAY_MS) return;
    const headers = { "X-CSRFToken": document.querySelector("[name=csrfmiddlewaretoken]").value };
    // The hold is a courtesy: a decision is checked against the revision whether or not it lasts.
    fetch(url, { method: "POST", headers }).catch(() => {});
  }, RENEW_MS);
}
