// Explains a defined term beside the place where the law uses it, on hover, focus or tap.
const MARGIN = 8;
const HOVER_MS = 250;
let shown;
let waiting;

function explain(term) {
  clearTimeout(waiting);
  if (shown) shown.hidden = true;
  shown = term && document.getElementById(term.getAttribute("aria-describedby"));
  if (!shown) return;
  shown.hidden = false;
  const place = term.getBoundingClientRect();
  const { width, height } = shown.getBoundingClientRect();
  const fitsBelow = place.bottom + height + 10 * MARGIN < innerHeight;
  shown.style.left = `${Math.max(MARGIN, Math.min(place.left, innerWidth - width - 3 * MARGIN))}px`;
  shown.style.top = `${fitsBelow ? place.bottom + 2 : Math.max(MARGIN, place.top - height - 2)}px`;
}

document.addEventListener("focusin", ({ target }) => {
  // After the browser has scrolled the term into view.
  requestAnimationFrame(() => explain(getSelection().isCollapsed && target.closest(".qs-term")));
});
document.addEventListener("pointerover", ({ target, buttons }) => {
  clearTimeout(waiting);
  if (target.closest(".qs-meaning")) return;
  waiting = setTimeout(() => explain(!buttons && target.closest(".qs-term")), HOVER_MS);
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && explain(null));
document.addEventListener("wheel", ({ target }) => target.closest(".qs-meaning") || explain(null), { passive: true });
document.addEventListener("selectionchange", () => getSelection().isCollapsed || explain(null));
