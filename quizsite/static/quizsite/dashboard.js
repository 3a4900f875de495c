"use strict";

// Each chapter of the map is one stop for Tab, and the arrow keys move between provisions.
function setUpMap(map) {
  const readout = map.querySelector("[data-readout]");
  const cells = [...map.querySelectorAll(".qs-map-cells a")];
  for (const cell of cells) cell.tabIndex = cell.previousElementSibling ? -1 : 0;

  function tell({ target }) {
    if (target.matches(".qs-map-cells a")) readout.textContent = target.getAttribute("aria-label");
  }

  // The nearest cell in the row below, or with a step of -1 in the row above.
  function inNextRow(from, step) {
    const start = cells[from].getBoundingClientRect();
    let best, row;
    for (let place = from + step; cells[place]; place += step) {
      const { top, left } = cells[place].getBoundingClientRect();
      if (top === start.top) continue;
      if (top !== (row ??= top)) break;
      const distance = Math.abs(left - start.left);
      if (!best || distance < best.distance) best = { cell: cells[place], distance };
    }
    return best?.cell;
  }

  const moves = {
    ArrowLeft: (place) => cells[place - 1],
    ArrowRight: (place) => cells[place + 1],
    ArrowUp: (place) => inNextRow(place, -1),
    ArrowDown: (place) => inNextRow(place, 1),
  };
  map.addEventListener("pointerover", tell);
  map.addEventListener("focusin", tell);
  map.addEventListener("keydown", (event) => {
    const place = cells.indexOf(event.target);
    if (place < 0 || !moves[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    moves[event.key](place)?.focus();
  });
}

document.querySelectorAll("[data-map]").forEach(setUpMap);
