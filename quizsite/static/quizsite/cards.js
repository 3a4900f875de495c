// Fetches the inbox's cards and puts them on show. A decision's reply is the next card.
const CARD_HEADER = "X-Inbox-Card";
const POLL_MS = 1500;
export const workspace = document.querySelector("#workspace");
export const find = (selector) => workspace.querySelector(selector);
export const desk = () => find(".qs-desk");
export const openPanel = () => find("[data-panel]:not([hidden])");
// Which of the folded parts the reviewer keeps open from one question to the next.
export const unfolded = new Set();
const here = () => location.pathname + location.search;
// The probable next card, fetched while the reviewer reads this one.
let preview;
// The request under way. If a preview stands in for its reply, `next` is what to do afterwards.
let sending;
let poll;

async function fetchCard(url, { body, wanted = "1" } = {}) {
  const reply = await fetch(url, { method: body ? "POST" : "GET", body, headers: { [CARD_HEADER]: wanted } });
  if (!reply.headers.has(CARD_HEADER)) {
    throw new Error(
      reply.redirected || reply.status === 403
        ? gettext("You are no longer signed in here. Sign in from another tab, then try again.")
        : interpolate(gettext("The server answered with error %(status)s. Try again."), { status: reply.status }, true),
    );
  }
  const template = document.createElement("template");
  template.innerHTML = await reply.text();
  return template.content.querySelector(".qs-desk");
}

function substanceOf(card) {
  const copy = card.cloneNode(true);
  for (const part of copy.querySelectorAll("[data-part], [name=csrfmiddlewaretoken]")) part.remove();
  return copy.outerHTML;
}

// One request at a time. What is pressed meanwhile counts only if it was meant for the card that
// the server then hands out, so nothing is ever decided unseen.
export function whenFree(act) {
  if (!sending) act();
  else if (sending.previewed) sending.next ??= act;
}

export async function send(url, body, { movesOn = false } = {}) {
  const left = desk();
  sending = { previewed: movesOn && preview?.substance };
  workspace.setAttribute("aria-busy", "true");
  // Signing in again changes the token, and the cookie has the new one.
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/);
  if (token) body.set("csrfmiddlewaretoken", token[1]);
  const reply = fetchCard(url, { body });
  if (sending.previewed) {
    const counter = "[data-part=counter]";
    preview.card.querySelector(counter).replaceWith(left.querySelector(counter).cloneNode(true));
    preview.card.querySelector("[data-part=last]").replaceChildren();
    show(preview.card);
  }
  let next;
  try {
    const card = await reply;
    if (sending.previewed && sending.previewed === substanceOf(card)) {
      for (const part of card.querySelectorAll("[data-part]")) find(`[data-part=${part.dataset.part}]`).replaceWith(part);
      next = sending.next;
    } else {
      show(card);
    }
    document.querySelector("#announcer").textContent = find("[data-news]").textContent;
    lookAhead();
  } catch (error) {
    if (desk() !== left) show(left);
    const problem = find("[data-problem]");
    problem.textContent = error instanceof TypeError ? gettext("The server cannot be reached. Try again.") : error.message;
    problem.hidden = false;
  }
  sending = null;
  workspace.removeAttribute("aria-busy");
  next?.();
}

function show(card) {
  preview = null;
  workspace.replaceChildren(card);
  if (card.dataset.url !== here()) {
    history.pushState(null, "", card.dataset.url);
    scrollTo(0, 0);
  }
  settle();
}

function settle() {
  for (const part of workspace.querySelectorAll("[data-remember]")) part.open ||= unfolded.has(part.dataset.remember);
  const law = find(".qs-law");
  const mark = law?.querySelector("mark");
  if (mark) law.scrollTop = mark.offsetTop - law.clientHeight / 4;
  const typing = "[data-panel]:not([hidden]) :is(textarea, [type=text]), [data-answering] :is(textarea, [type=text])";
  (find(typing) ?? find("h2[tabindex]")).focus({ preventScroll: true });
  clearTimeout(poll);
  if (find("[data-awaited]")) poll = setTimeout(showWhenReady, POLL_MS);
}

async function lookAhead() {
  const shown = desk();
  if (!shown.dataset.holdUrl) return;
  const card = await fetchCard(shown.dataset.url, { wanted: "next" }).catch(() => null);
  if (shown !== desk() || sending) return;
  preview = card && { card: document.adoptNode(card), substance: substanceOf(card) };
  shown.toggleAttribute("data-has-preview", Boolean(card));
}

// While a worker or another reviewer has the question, looks for the end of the wait.
async function showWhenReady() {
  const shown = desk();
  const card = await fetchCard(shown.dataset.url).catch(() => null);
  if (shown !== desk()) return;
  if (card && !card.querySelector("[data-awaited]") && !openPanel() && !sending) show(card);
  else poll = setTimeout(showWhenReady, POLL_MS);
}

window.addEventListener("popstate", () => desk().dataset.url === here() || location.reload());
if (desk().dataset.url !== here()) history.replaceState(null, "", desk().dataset.url);
settle();
lookAhead();
