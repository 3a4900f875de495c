// The editor. The server checks what is typed, and its replies replace everything but the fields.
import { addRow, Blanks, firstField, makeGap, moveUp, removeRow, showType } from "./editor_rows.js";
import { keepHold } from "./holding.js";
import "./terms.js";

const HEADER = "X-Editor";
const PAUSE_MS = 400;
const form = document.querySelector("#editor");
const leaving = document.querySelector("#leaving");
const find = (selector) => form.querySelector(selector);
const part = (name, within = form) => within.querySelector(`[data-part=${name}]`);
const stem = find("#stem");
const quotes = find("[name=quote]").closest("[data-rows]");
const blanks = find("[data-blanks]") && new Blanks(find("[data-blanks]"), stem);
const typed = () => JSON.stringify([...new FormData(form)].filter(([name]) => !/^(revision|status|edition|original_revision)$/.test(name)));
const atFirst = "unsaved" in form.dataset ? null : typed();
// Fields are marked as wrong only once someone has tried to save them.
let hasTried = "unsaved" in form.dataset;
let isSaving = false;
let isLeaving = false;
let isLawBehind = false;
let pause;
let checking;

const announce = (words) => (document.querySelector("#announcer").textContent = words);
const wordsOf = (element) => element.textContent.replace(/\s+/g, " ").trim();

async function send(action, signal) {
  const body = new URLSearchParams(new FormData(form));
  body.set("action", action);
  body.set("marked", part("law").dataset.marked);
  // Signing in again changes the token, and the cookie has the new one.
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/);
  if (token) body.set("csrfmiddlewaretoken", token[1]);
  const reply = await fetch(location.href, { method: "POST", body, signal, headers: { [HEADER]: "1" } });
  if (!reply.headers.has(HEADER)) {
    const isSignedOut = reply.redirected || reply.status === 403;
    if (isSignedOut) throw new Error(gettext("You are no longer signed in. Sign in from another tab."));
    throw new Error(interpolate(gettext("The server answered with error %(status)s."), { status: reply.status }, true));
  }
  const html = await reply.text();
  find("[data-trouble]").hidden = true;
  return { next: reply.headers.get(HEADER), parts: new DOMParser().parseFromString(html, "text/html") };
}

function showTrouble(what, error) {
  if (error.name === "AbortError") return;
  const why = error instanceof TypeError ? gettext("The server cannot be reached.") : error.message;
  const words = [what, why, gettext("What you typed is still here.")].join(" ");
  const notice = find("[data-trouble]");
  if (notice.hidden || notice.textContent !== words) notice.textContent = words;
  notice.hidden = false;
}

function stopChecking() {
  clearTimeout(pause);
  checking?.abort();
}

function check(delay = PAUSE_MS) {
  stopChecking();
  pause = setTimeout(async () => {
    checking = new AbortController();
    try {
      show((await send("check", checking.signal)).parts);
    } catch (error) {
      showTrouble(gettext("Not checked."), error);
    }
  }, delay);
}

async function save(action) {
  if (isSaving) return;
  isSaving = hasTried = true;
  stopChecking();
  try {
    const { next, parts } = await send(action);
    if (next !== "stay") return leave(next);
    part("state").replaceWith(part("state", parts));
    part("original")?.replaceWith(part("original", parts));
    show(parts);
    find(".qs-refusal").focus();
  } catch (error) {
    showTrouble(gettext("Not saved."), error);
  }
  isSaving = false;
}

function show(parts) {
  showChecks(part("checks", parts));
  const isSelecting = !getSelection().isCollapsed && part("law").contains(getSelection().anchorNode);
  // New marks would end a selection, so they wait for it.
  isLawBehind = Boolean(part("law", parts)) && isSelecting;
  if (part("law", parts) && !isSelecting) showLaw(part("law", parts));
  markFields();
}

// Says only what is new, and leaves the panel alone if nothing is.
function showChecks(fresh) {
  const panel = part("checks");
  if (fresh.innerHTML === panel.innerHTML) return;
  const known = [...panel.querySelectorAll("li")].map(wordsOf);
  const news = [...fresh.querySelectorAll("li")].map(wordsOf).filter((words) => !known.includes(words));
  const hadFocus = panel.contains(document.activeElement);
  panel.replaceChildren(...fresh.childNodes);
  if (hadFocus) panel.focus({ preventScroll: true });
  announce([`${wordsOf(panel.querySelector("[data-summary]"))}.`, ...news.slice(0, 2)].join(" "));
}

function showLaw(fresh) {
  const { scrollTop } = find(".qs-law");
  const hadFocus = part("law").contains(document.activeElement);
  part("law").replaceWith(fresh);
  const law = find(".qs-law");
  law.toggleAttribute("data-quotable", true);
  law.scrollTop = scrollTop;
  if (hadFocus) law.focus({ preventScroll: true });
}

function fieldsOf(problem) {
  return [...problem.querySelectorAll("[data-field]")]
    .map((each) => document.getElementsByName(each.dataset.field)[each.value])
    .filter((field) => field && !field.closest("[hidden]"));
}

function markFields() {
  for (const field of form.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
  if (hasTried) for (const field of fieldsOf(part("checks"))) field.setAttribute("aria-invalid", "true");
}

function leave(address) {
  isLeaving = true;
  stopChecking();
  location.assign(address);
}

function cancel() {
  if (typed() === atFirst) leave(find("[data-cancel]").href);
  else leaving.showModal();
}

function followType() {
  showType(form, find("[name=type]:checked")?.value ?? find("[data-type]").dataset.type);
}

function addGap() {
  const words = makeGap(stem, "_____");
  const answer = find("[name=accepted_answers]");
  if (words) answer.value = words;
  stem.focus();
}

// By the attribute of the button that does it.
const DEEDS = {
  addRow: (button) => firstField(addRow(button.closest("[data-rows]"))).focus(),
  removeRow: (button) => firstField(removeRow(button.closest("li"))).focus(),
  moveUp(button) {
    const row = button.closest("li");
    moveUp(row);
    if (!row.previousElementSibling) firstField(row).focus();
  },
  addGap,
  addBlank() {
    const group = blanks.add();
    followType();
    firstField(group).focus();
  },
  removeBlank(button) {
    blanks.remove(button.closest("[data-blank]"));
    stem.focus();
  },
  toLaw: () => find(".qs-law").focus(),
  goesTo: (button) => fieldsOf(button)[0]?.focus(),
};

form.addEventListener("click", (event) => {
  const control = event.target.closest("[type=button], [data-cancel]");
  const deed = Object.keys(control?.dataset ?? {}).find((name) => name in DEEDS);
  if (control?.matches("[data-cancel]")) {
    event.preventDefault();
    cancel();
  } else if (deed && !(deed.startsWith("remove") && event.detail > 1)) {
    // The second half of a double click would remove the next row too.
    DEEDS[deed](control);
    check();
  }
});

form.addEventListener("input", ({ target }) => {
  if (target === stem) blanks?.follow();
  if (target === stem || target.name === "type") followType();
  // Typed words are no longer the ones that were selected.
  if (target.name === "quote") target.closest("li").querySelector("[name=occurrence]").value = "";
  if (target.name !== "comment") check();
});

form.addEventListener("quote", ({ detail }) => {
  const rows = () => [...quotes.querySelectorAll("li")];
  const [words, occurrence] = ["quote", "occurrence"].map((name) => (row) => row.querySelector(`[name=${name}]`));
  if (detail.replaces) rows().forEach(removeRow);
  const isFree = (row) => !words(row).value.trim();
  const isSame = (row) => words(row).value === detail.words && occurrence(row).value === String(detail.occurrence);
  const row = rows().find(isSame) ?? rows().find(isFree) ?? addRow(quotes);
  words(row).value = detail.words;
  occurrence(row).value = detail.occurrence;
  const news = detail.replaces ? gettext("Evidence replaced: %(words)s") : gettext("Evidence added: %(words)s");
  announce(interpolate(news, { words: detail.words }, true));
  check(0);
});

document.addEventListener("selectionchange", () => isLawBehind && getSelection().isCollapsed && check());

form.addEventListener("submit", (event) => {
  event.preventDefault();
  save(event.submitter.value);
});

// Escape closes a defined term's explanation first. This looks before terms.js has done so.
let wasExplaining = false;
window.addEventListener("keydown", () => (wasExplaining = Boolean(find(".qs-meaning:not([hidden])"))), true);
document.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.isComposing || leaving.open) return;
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    if (!event.repeat) find('[aria-keyshortcuts="Control+Enter"]').click();
  } else if (event.key === "Enter" && event.target.matches("#editor input")) {
    // A browser would take it for the first button, which accepts.
    event.preventDefault();
  } else if (event.key === "Escape" && !event.repeat && !wasExplaining && !document.querySelector(":popover-open")) {
    event.preventDefault();
    cancel();
  }
});

leaving.querySelector("[data-discard]").addEventListener("click", () => leave(find("[data-cancel]").href));
window.addEventListener("beforeunload", (event) => isLeaving || typed() === atFirst || event.preventDefault());
// The Back button may bring this page back as it was left.
window.addEventListener("pageshow", () => (isSaving = isLeaving = false));

find(".qs-law[lang]")?.toggleAttribute("data-quotable", true);
stem.setSelectionRange(stem.value.length, stem.value.length);
(find(".qs-refusal") ?? find("[name=type]:checked") ?? stem).focus({ preventScroll: true });
markFields();
keepHold();
