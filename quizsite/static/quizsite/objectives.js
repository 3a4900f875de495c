"use strict";

// The list of objectives: the order of its rows is the order that is saved.
function setUpObjectives(form) {
  form.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-move]");
    if (!button) return;
    const row = button.closest("li");
    // The neighbour moves, so that the button keeps the focus.
    if (button.dataset.move === "up") row.after(row.previousElementSibling ?? "");
    else row.before(row.nextElementSibling ?? "");
    button.scrollIntoView({ block: "nearest" });
  });
  form.addEventListener("input", () => {
    const kept = form.querySelectorAll("li:not(:has([name$='-remove']:checked)) [name$='-target']");
    const total = [...kept].reduce((sum, field) => sum + (field.valueAsNumber || 0), 0);
    form.querySelector("[data-total]").textContent = total;
  });
}

const wordsOf = (text) =>
  text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().match(/[\p{L}\p{N}]+(?:\.\d+)*/gu) ?? [];

const tag = (textContent) => Object.assign(document.createElement("span"), { className: "qs-tag qs-info", textContent });

// One objective's provisions. Hiding one leaves its tick as it is.
function setUpPicker(form) {
  const [find, among] = ["[data-find]", "[data-among]"].map((name) => form.querySelector(name));
  const groups = [...form.querySelectorAll("[data-group]")].map((element) => ({
    element,
    all: element.querySelector("[data-tick-group]"),
    details: element.querySelector("details"),
    wasOpen: element.querySelector("details").open,
    choices: [...element.querySelectorAll(".qs-choice")].map((row) => {
      const said = [...row.querySelectorAll("label, p")].map((part) => part.textContent);
      return { row, box: row.querySelector("input"), words: wordsOf(said.join(" ")) };
    }),
  }));
  const shownIn = (group) => group.choices.filter(({ row }) => !row.hidden);

  function showTicks() {
    for (const group of groups) {
      const ticked = shownIn(group).filter(({ box }) => box.checked).length;
      group.all.checked = ticked > 0 && ticked === shownIn(group).length;
      group.all.indeterminate = ticked > 0 && !group.all.checked;
    }
    const ticked = groups.flatMap(({ choices }) => choices).filter(({ box }) => box.checked);
    form.querySelector("[data-total]").textContent = ticked.length;
    form.querySelector("[data-ticked]").replaceChildren(...ticked.map(({ row }) => tag(row.dataset.label)));
  }

  function narrow() {
    const terms = wordsOf(find.value);
    // "5" is Article 5, and not Articles 50 to 59.
    const fits = (term, word) => (/^\d+$/.test(term) ? word === term || word.startsWith(`${term}.`) : word.includes(term));
    for (const group of groups) {
      for (const { row, box, words } of group.choices) {
        const isAmong = { ticked: box.checked, proposed: "proposed" in row.dataset }[among.value] ?? true;
        row.hidden = !isAmong || !terms.every((term) => words.some((word) => fits(term, word)));
      }
      group.element.hidden = !shownIn(group).length;
      group.details.open = Boolean(terms.length || among.value) || group.wasOpen || group.choices.some(({ box }) => box.checked);
    }
    form.querySelector("[data-none]").hidden = groups.some(({ element }) => !element.hidden);
    showTicks();
  }

  form.addEventListener("change", ({ target }) => {
    const group = groups.find(({ all }) => all === target);
    if (group) for (const { box } of shownIn(group)) box.checked = target.checked;
    showTicks();
  });
  find.addEventListener("input", narrow);
  among.addEventListener("change", narrow);
  find.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  showTicks();
}

function warnOfUnsavedChanges(form) {
  const values = () => String(new URLSearchParams(new FormData(form)));
  let saved = values();
  const letGo = () => (saved = values());
  form.addEventListener("submit", letGo);
  form.querySelector("[data-leaves]")?.addEventListener("click", letGo);
  window.addEventListener("beforeunload", (event) => values() !== saved && event.preventDefault());
}

document.querySelectorAll("[data-objectives]").forEach(setUpObjectives);
document.querySelectorAll("[data-picker]").forEach(setUpPicker);
document.querySelectorAll("[data-warns-unsaved]").forEach(warnOfUnsavedChanges);
