// The inbox. A decision's reply is the next question's card, which replaces the one on show.
import { keepHold } from "./holding.js";
import "./terms.js";

const CARD_HEADER = "X-Inbox-Card";
const POLL_MS = 1500;
const workspace = document.querySelector("#workspace");
const help = document.querySelector("#help");
const find = (selector) => workspace.querySelector(selector);
const desk = () => find(".qs-desk");
const openPanel = () => find("[data-panel]:not([hidden])");
// Which of the folded parts the reviewer keeps open from one question to the next.
const unfolded = new Set();
let isBusy = false;
let poll;

async function fetchCard(url, body) {
  const reply = await fetch(url, { method: body ? "POST" : "GET", body, headers: { [CARD_HEADER]: "1" } });
  if (!reply.headers.has(CARD_HEADER)) {
    throw new Error(
      reply.redirected || reply.status === 403
        ? "You are no longer signed in here. Sign in from another tab, then try again."
        : `The server answered with error ${reply.status}. Try again.`,
    );
  }
  const template = document.createElement("template");
  template.innerHTML = await reply.text();
  return template.content;
}

// Nothing else is sent meanwhile, so a key pressed twice cannot decide a question unseen.
async function load(url, body) {
  if (isBusy) return;
  isBusy = true;
  workspace.setAttribute("aria-busy", "true");
  try {
    // Signing in again changes the token, and the cookie has the new one.
    const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/);
    if (token) body?.set("csrfmiddlewaretoken", token[1]);
    show(await fetchCard(url, body));
  } catch (error) {
    const problem = find("[data-problem]");
    problem.textContent = error instanceof TypeError ? "The server cannot be reached. Try again." : error.message;
    problem.hidden = false;
  } finally {
    isBusy = false;
    workspace.removeAttribute("aria-busy");
  }
}

function show(card) {
  workspace.replaceChildren(card);
  const { url } = desk().dataset;
  if (url !== location.pathname + location.search) {
    history.pushState(null, "", url);
    scrollTo(0, 0);
  }
  document.querySelector("#announcer").textContent = find("[data-news]").textContent;
  settle();
}

function settle() {
  for (const part of workspace.querySelectorAll("[data-remember]")) part.open = unfolded.has(part.dataset.remember);
  const law = find(".qs-law");
  const mark = law?.querySelector("mark");
  if (mark) law.scrollTop = mark.offsetTop - law.clientHeight / 4;
  const typing = "[data-panel]:not([hidden]) :is(textarea, [type=text]), [data-answering] :is(textarea, [type=text])";
  (find(typing) ?? find("h2[tabindex]")).focus({ preventScroll: true });
  clearTimeout(poll);
  if (find("[data-awaited]")) poll = setTimeout(showWhenReady, POLL_MS);
}

// While a worker or another reviewer has the question, looks for the end of the wait.
async function showWhenReady() {
  const shown = desk();
  const card = await fetchCard(shown.dataset.url).catch(() => null);
  if (shown !== desk()) return;
  if (card && !card.querySelector("[data-awaited]") && !openPanel() && !isBusy) show(card);
  else poll = setTimeout(showWhenReady, POLL_MS);
}

function open(name) {
  for (const panel of workspace.querySelectorAll("[data-panel]")) panel.hidden = panel.dataset.panel !== name;
  const field = openPanel()?.querySelector("textarea, [type=text], [type=radio]") ?? find("h2[tabindex]");
  field.focus({ preventScroll: true });
  if (field.type === "text") field.setSelectionRange(field.value.length, field.value.length);
}

const send = (form) => form.querySelector("[name=action]").click();

function keyInPanel(panel, event, isTyping) {
  const preset = !isTyping && panel.querySelector(`[type=radio][aria-keyshortcuts="${CSS.escape(event.key)}"]`);
  const words = panel.querySelector("textarea, [type=text]");
  if (preset) {
    preset.checked = true;
    words.focus();
    return true;
  }
  // Any other letter begins the comment; it must not accept the question behind the panel.
  if (!isTyping && /^\S$/u.test(event.key)) words.focus();
  return false;
}

function pickOption(form, number) {
  const groups = [...form.querySelectorAll("fieldset")];
  const group = groups.find((each) => !each.querySelector(":checked")) ?? groups.at(-1);
  const option = group?.querySelectorAll("input")[number - 1];
  if (!option) return false;
  option.click();
  option.focus();
  if (option.type === "radio" && groups.every((each) => each.querySelector(":checked"))) send(form);
  return true;
}

function handleKey(event) {
  const { key, target } = event;
  const isTyping = target.matches("textarea, select, input:not([type=radio], [type=checkbox])");
  const isOutside = target !== document.body && !workspace.contains(target);
  if (key === "Escape") {
    if (!isOutside || target.id === "filter-search") open(null);
    return false;
  }
  const form = isOutside ? null : (target.closest("[data-answering]") ?? openPanel());
  if (key === "Enter") {
    if (!form || event.shiftKey || target.matches("button, a, summary")) return false;
    if (!event.repeat) send(form);
    return true;
  }
  if (form?.dataset.panel) return keyInPanel(form, event, isTyping);
  if (isTyping || event.repeat || desk().dataset.keys === "off") return false;
  if (/^[1-9]$/.test(key) && find("[data-answering]")) return pickOption(find("[data-answering]"), key);
  const letter = key.toLowerCase();
  const place = { "/": "#filter-search", l: "#workspace .qs-law" }[letter];
  if (place) document.querySelector(place)?.focus();
  const control = find(`:is(button, a, summary)[aria-keyshortcuts="${CSS.escape(letter)}"]`);
  if (!isBusy) control?.click();
  return Boolean(place || control);
}

document.addEventListener("keydown", (event) => {
  const isChord = event.altKey || ((event.ctrlKey || event.metaKey) && event.key !== "Enter");
  if (event.defaultPrevented || event.isComposing || isChord || help.open) return;
  if (handleKey(event)) event.preventDefault();
});

workspace.addEventListener("submit", (event) => {
  event.preventDefault();
  // A control named "action" hides the form's property of that name.
  load(event.target.getAttribute("action"), new URLSearchParams(new FormData(event.target, event.submitter)));
});

workspace.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  // A double click's second half would land on the next question.
  if (button && event.detail > 1) event.preventDefault();
  else if (button?.dataset.opens) open(button.dataset.opens);
  else if (button?.matches("[data-closes]")) open(null);
  else if (button?.matches("[data-help]")) help.showModal();
  const part = event.target.closest("[data-remember] > summary")?.parentElement;
  if (part) {
    unfolded[part.open ? "delete" : "add"](part.dataset.remember);
    if (!part.open) requestAnimationFrame(() => part.scrollIntoView({ block: "nearest" }));
  }
});

help.querySelector("[data-uses-keys]").addEventListener("change", ({ target }) => {
  load(desk().dataset.url, new URLSearchParams({ action: "uses_keys", on: target.checked }));
});
window.addEventListener("popstate", () => {
  if (desk().dataset.url !== location.pathname + location.search) location.reload();
});
if (desk().dataset.url !== location.pathname + location.search) history.replaceState(null, "", desk().dataset.url);
keepHold();
settle();
