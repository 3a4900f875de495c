"use strict";

// The inbox has a script of its own.
const isOurs = (element) => !element.closest("#workspace");

function scrollToEvidence(law) {
  const mark = law.querySelector("mark");
  if (mark) law.scrollTop = mark.offsetTop - law.clientHeight / 4;
}

function setUpTicking(form) {
  const boxesIn = (group) => [...group.querySelectorAll("[name=provisions]:enabled")];
  const groupBoxes = [...form.querySelectorAll("[data-tick-group]")];

  function showGroupStates() {
    for (const groupBox of groupBoxes) {
      const boxes = boxesIn(groupBox.closest("[data-group]"));
      const ticked = boxes.filter((box) => box.checked).length;
      groupBox.checked = ticked > 0 && ticked === boxes.length;
      groupBox.indeterminate = ticked > 0 && ticked < boxes.length;
    }
  }

  form.addEventListener("change", ({ target }) => {
    if (groupBoxes.includes(target)) {
      for (const box of boxesIn(target.closest("[data-group]"))) box.checked = target.checked;
    }
    showGroupStates();
  });
  for (const button of form.querySelectorAll("[data-tick]")) {
    button.addEventListener("click", () => {
      for (const box of boxesIn(form)) {
        box.checked = button.dataset.tick === "default" && box.defaultChecked;
      }
      form.dispatchEvent(new Event("change"));
    });
  }
  // Enter in the budget field must not start a run before its estimate has been seen.
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
  });
  showGroupStates();
}

// While the page waits for a worker, reloads it once the wait is over, unless someone is typing.
function reloadWhenGone() {
  setTimeout(async () => {
    const html = await fetch(location.href).then((reply) => reply.text(), () => null);
    const page = html && new DOMParser().parseFromString(html, "text/html");
    const isTyping = [...document.querySelectorAll("textarea")].some((area) => area.value);
    if (page && !page.querySelector("[data-reload-when-gone]") && !isTyping) {
      location.assign(location.pathname);
    } else {
      reloadWhenGone();
    }
  }, 1500);
}

// A double click must not start two runs or record two decisions.
const sentAt = new WeakMap();
function submitOnce(event) {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post" || !isOurs(form)) return;
  if (event.timeStamp - (sentAt.get(form) ?? -Infinity) < 3000) event.preventDefault();
  else sentAt.set(form, event.timeStamp);
}

// Once a session has ended, a part of a page would be replaced by the login form.
function reloadIfSignedOut(event) {
  if (!new URL(event.detail.xhr.responseURL).pathname.endsWith("/login/")) return;
  event.preventDefault();
  location.reload();
}

function closeMenus({ type, key, target }) {
  for (const menu of document.querySelectorAll("details[data-closes][open]")) {
    const isInside = menu.contains(target);
    if (type === "click" ? isInside : key !== "Escape") continue;
    menu.open = false;
    if (isInside) menu.querySelector("summary").focus();
  }
}

// Ticks the provisions that an amendment left without questions, and no others.
function tickGaps() {
  const form = document.querySelector("#run-form");
  if (!form || location.hash !== "#fill-gaps") return;
  const gaps = [...document.querySelectorAll("[data-gap]")].map((gap) => gap.dataset.gap);
  for (const box of form.querySelectorAll("[name=provisions]:enabled")) {
    box.checked = gaps.includes(box.value);
  }
  form.dispatchEvent(new Event("change"));
  form.scrollIntoView();
  history.replaceState(null, "", location.pathname + location.search);
}

// Fonts move the text, so scrolling waits for them.
window.addEventListener("load", () => {
  [...document.querySelectorAll("[data-scroll-to-evidence]")].filter(isOurs).forEach(scrollToEvidence);
  tickGaps();
});
window.addEventListener("hashchange", tickGaps);
// On the window, so that a page's own script has had its say.
window.addEventListener("submit", submitOnce);
document.addEventListener("click", closeMenus);
document.addEventListener("keydown", closeMenus);
document.addEventListener("htmx:beforeSwap", reloadIfSignedOut);
document.querySelectorAll("#run-form").forEach(setUpTicking);
if (document.querySelector("[data-reload-when-gone]")) reloadWhenGone();
