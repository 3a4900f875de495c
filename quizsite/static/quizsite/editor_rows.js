// The editor's lists (options, accepted answers, criteria, quotes), and the blanks of its question.
const NAMED_GAP = /\{\{([^{}]*)\}\}/g;
const TEXT = "textarea, [type=text]";
const MAX_OPTIONS = 26;

const rowsOf = (list) => [...list.querySelector("ol").children];

function renumber(list) {
  const isLettered = list.dataset.rows === "lettered";
  const rows = rowsOf(list);
  rows.forEach((row, place) => {
    const mark = isLettered ? String.fromCharCode(65 + place) : place + 1;
    for (const each of row.querySelectorAll("[data-label]")) each.ariaLabel = each.dataset.label.replace("#", mark);
    if (!isLettered) return;
    row.querySelector("[data-letter]").textContent = mark;
    row.querySelector("[name$=key]").value = mark;
  });
  list.querySelector("[data-add-row]").disabled = isLettered && rows.length >= MAX_OPTIONS;
}

function clear(row) {
  for (const field of row.querySelectorAll("textarea, input")) {
    if (field.matches("[name$=key]")) field.checked = false;
    else field.value = field.dataset.default ?? "";
    field.removeAttribute("aria-invalid");
  }
  return row;
}

export function addRow(list) {
  const row = clear(rowsOf(list)[0].cloneNode(true));
  list.querySelector("ol").append(row);
  renumber(list);
  return row;
}

// The last row is emptied instead, since new ones are copies of it.
export function removeRow(row) {
  const list = row.closest("[data-rows]");
  const neighbour = row.nextElementSibling ?? row.previousElementSibling;
  if (neighbour) row.remove();
  renumber(list);
  return neighbour ?? clear(row);
}

// The other row is the one that moves, so that this one keeps the focus.
export function moveUp(row) {
  row.after(row.previousElementSibling);
  renumber(row.closest("[data-rows]"));
}

export const firstField = (part) => [...part.querySelectorAll(TEXT)].find((field) => !field.closest("[hidden]"));

export function showType(form, type) {
  for (const part of form.querySelectorAll("[data-types]")) part.hidden = !part.dataset.types.split(" ").includes(type);
  for (const key of form.querySelectorAll("[name=key]")) key.type = type === "multiple_answer" ? "checkbox" : "radio";
}

// A group of fields for each {{name}} in the question, kept in step with it.
export class Blanks {
  // By name. One whose gap has gone is kept, and comes back with its answers if the gap does.
  #groups = new Map();

  constructor(place, stem) {
    this.place = place;
    this.stem = stem;
    for (const group of this.#shown()) this.#groups.set(group.dataset.blank, group);
  }

  #shown() {
    return [...this.place.querySelectorAll("[data-blank]")];
  }

  #names() {
    return [...new Set([...this.stem.value.replace(/\s+/g, " ").matchAll(NAMED_GAP)].map((match) => match[1]))];
  }

  follow() {
    const names = this.#names();
    const gone = this.#shown().filter((group) => !names.includes(group.dataset.blank));
    for (const group of gone) group.remove();
    for (const name of names.filter((each) => !this.#groups.has(each))) {
      // A name that comes as another goes is that blank, renamed.
      const renamed = gone.shift();
      if (renamed) this.#groups.delete(renamed.dataset.blank);
      this.#name(renamed ?? this.place.querySelector("template").content.firstElementChild.cloneNode(true), name);
    }
    this.place.append(...names.map((name) => this.#groups.get(name)));
  }

  #name(group, name) {
    for (const field of group.querySelectorAll("[name]")) field.name = name + field.name.slice(field.name.lastIndexOf("-"));
    group.dataset.blank = group.querySelector("[data-name]").textContent = name;
    this.#groups.set(name, group);
  }

  // Returns its group. Words that were selected become its answer.
  add() {
    let number = 1;
    while (this.#groups.has(`blank${number}`)) number++;
    const words = makeGap(this.stem, `{{blank${number}}}`);
    this.follow();
    const group = this.#groups.get(`blank${number}`);
    if (words) {
      for (const list of group.querySelectorAll("[data-rows]")) list.querySelector(TEXT).value = words;
      group.querySelector("[name$=key]")?.click();
    }
    return group;
  }

  // Its answer takes the gap's place, so that the sentence stays whole.
  remove(group) {
    const key = [...group.querySelectorAll(":checked")].find((each) => !each.closest("[hidden]"));
    const words = firstField(key?.closest("li") ?? group).value;
    this.stem.value = this.stem.value.replace(NAMED_GAP, (gap, name) => (name.replace(/\s+/g, " ") === group.dataset.blank ? words : gap));
    this.follow();
  }
}

// Puts the mark at the caret, and returns the words that it replaced.
export function makeGap(stem, mark) {
  const words = stem.value.slice(stem.selectionStart, stem.selectionEnd);
  stem.setRangeText(words.match(/^\s*/)[0] + mark + (words.trim() && words.match(/\s*$/)[0]), stem.selectionStart, stem.selectionEnd, "end");
  return words.trim();
}
