// Shows one call of a trace at a time. The address names it, so that it can be linked to.

const links = [...document.querySelectorAll(".qs-trace-tree a")];

function showCall(chosen) {
  for (const link of links) {
    link.ariaCurrent = link === chosen ? "true" : null;
    document.querySelector(link.hash).hidden = link !== chosen;
  }
}

function showNamedCall() {
  showCall(links.find((link) => link.hash === location.hash) ?? links[0]);
}

function choose(link, event) {
  event.preventDefault();
  history.replaceState(null, "", link.hash);
  showCall(link);
  link.focus();
  const { top } = document.querySelector(link.hash).getBoundingClientRect();
  if (top < 0) scrollBy(0, top - 16);
}

links.forEach((link, place) => {
  link.addEventListener("click", (event) => choose(link, event));
  link.addEventListener("keydown", (event) => {
    const next = links[place + { ArrowUp: -1, ArrowDown: 1 }[event.key]];
    if (next) choose(next, event);
  });
});
window.addEventListener("hashchange", showNamedCall);
showNamedCall();
