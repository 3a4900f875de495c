"use strict";

// Selecting words of the law, by pointer or by keys, and what can be done with them.
// In `[data-write-url]` they begin a question. `[data-quotable]` sends them in a "quote" event.
{
  const LAW = "[data-write-url], [data-quotable]";
  const FIELD = "textarea, select, input, dialog";
  // An address holds the start of a long selection, and the server finds the rest by its length.
  const ADDRESS_CHARACTERS = 200;
  const WORD = /(?:[\p{L}\p{M}\p{N}_]|(?<=\d)[.,](?=\d))+/gu;
  const CLAUSE = /[^\s|.,;:](?:[^\n|.,;:]|[.,;:](?=\S))*/gu;
  const ACTIONS = [
    { within: "[data-write-url]", key: "w", label: gettext("Write a question"), run: write },
    { within: "[data-quotable]", key: "e", label: gettext("Add as evidence"), run: (found) => send(found, false) },
    { within: "[data-quotable]", key: "r", label: gettext("Replace evidence"), run: (found) => send(found, true) },
  ];

  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const toolbar = element("div", { className: "qs-selecting", hidden: true, role: "group", ariaLabel: gettext("Selected words") });
  const voice = element("p", { className: "sr-only", role: "status" });
  let isDragging = false;

  // The law as one string, and where each of its text nodes starts in that.
  function read(law) {
    const nodes = [];
    let text = "";
    for (const block of law.querySelectorAll(":is(p, th, td):not(.qs-footnotes *)")) {
      text += block.matches(":is(th, td):not(:first-child)") ? " | " : "\n";
      const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
      while (walker.nextNode()) {
        nodes.push({ node: walker.currentNode, start: text.length });
        text += walker.currentNode.data;
      }
    }
    return { law, nodes, text };
  }

  const spansOf = (pattern, text) => [...text.matchAll(pattern)].map((m) => ({ start: m.index, end: m.index + m[0].length }));
  const bare = (text) => text.replace(/[\s|]/g, "");

  function selected() {
    const selection = getSelection();
    if (selection.isCollapsed) return null;
    const range = selection.getRangeAt(0);
    const lawOf = (node) => (node.closest ? node : node.parentElement)?.closest(LAW);
    const law = lawOf(selection.anchorNode) ?? lawOf(selection.focusNode);
    if (!law) return null;
    const reading = read(law);
    const touched = reading.nodes.filter(({ node }) => range.intersectsNode(node));
    if (!touched.length) return null;
    const [first, last] = [touched[0], touched.at(-1)];
    let start = first.start + (first.node === range.startContainer ? range.startOffset : 0);
    let end = last.start + (last.node === range.endContainer ? range.endOffset : last.node.length);
    const words = spansOf(WORD, reading.text).filter((word) => word.start < end && start < word.end);
    if (!words.length) return null;
    // Half a word proves nothing.
    start = Math.min(start, words[0].start);
    end = Math.max(end, words.at(-1).end);
    return { ...reading, start, end };
  }

  // Counts as review/quoting.py does, so that the server finds these words and not their like.
  function quoteOf({ text, start, end }, limit = Infinity) {
    const whole = text.slice(start, end).replace(/^[\s|]+|[\s|]+$/g, "").replace(/\s+/g, " ");
    const words = [...whole].slice(0, limit).join("");
    const [all, wanted, place] = [bare(text), bare(words), bare(text.slice(0, start)).length];
    let occurrence = 0;
    for (let at = all.indexOf(wanted); at >= 0 && at < place; at = all.indexOf(wanted, at + 1)) occurrence++;
    return { words, occurrence, length: [...bare(whole)].length };
  }

  function write(found) {
    const { words, occurrence, length } = quoteOf(found, ADDRESS_CHARACTERS);
    const url = new URL(found.law.dataset.writeUrl, location.href);
    const query = { quote: words, occurrence, length, back: location.pathname + location.search };
    for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
    location.assign(url);
  }

  function send(found, replaces) {
    getSelection().removeAllRanges();
    found.law.dispatchEvent(new CustomEvent("quote", { bubbles: true, detail: { ...quoteOf(found), replaces } }));
  }

  const actionsIn = (law) => ACTIONS.filter(({ within }) => law.matches(within));
  const usesKeys = (law) => !law.closest('[data-keys="off"]');

  function buttonFor(action, law) {
    const button = element("button", { type: "button", textContent: action.label });
    if (usesKeys(law)) {
      button.ariaKeyShortcuts = action.key;
      button.append(element("kbd", { textContent: action.key.toUpperCase(), ariaHidden: "true" }));
    }
    button.addEventListener("click", () => {
      const found = selected();
      law.focus({ preventScroll: true });
      if (found) action.run(found);
    });
    return button;
  }

  function offer() {
    const found = !isDragging && selected();
    toolbar.hidden = !found;
    if (!found) return;
    // Straight after the law, so that Tab reaches it.
    if (found.law.nextElementSibling !== toolbar) {
      toolbar.replaceChildren(...actionsIn(found.law).map((action) => buttonFor(action, found.law)));
      found.law.after(toolbar);
    }
    const [words, frame] = [rangeOf(found).getBoundingClientRect(), found.law.getBoundingClientRect()];
    const { width, height } = toolbar.getBoundingClientRect();
    const floor = Math.min(frame.bottom, innerHeight);
    const top = words.bottom + height + 12 < floor ? words.bottom + 6 : Math.max(words.top - height - 6, frame.top, 0);
    toolbar.style.top = `${top}px`;
    toolbar.style.left = `${Math.max(8, Math.min((words.left + words.right - width) / 2, innerWidth - width - 24))}px`;
    toolbar.hidden = words.bottom < frame.top || words.top > floor;
  }

  function rangeOf({ nodes, start, end }) {
    const range = new Range();
    const [first, last] = [nodes.findLast((each) => each.start <= start), nodes.findLast((each) => each.start < end)];
    range.setStart(first.node, Math.min(start - first.start, first.node.length));
    range.setEnd(last.node, Math.min(end - last.start, last.node.length));
    return range;
  }

  // Where the keys begin: at the evidence if it is in sight, or else at the top of what is.
  function firstInSight(reading) {
    const { top, bottom } = reading.law.getBoundingClientRect();
    const inSight = reading.nodes.filter(({ node }) => {
      const place = node.parentElement.getBoundingClientRect();
      return place.bottom > Math.max(top, 0) && place.top < Math.min(bottom, innerHeight);
    });
    return (inSight.find(({ node }) => node.parentElement.closest("mark")) ?? inSight[0])?.start ?? 0;
  }

  // Left and right go by words, up and down by clauses. With Shift, only the end moves.
  function step(law, { key, shiftKey }) {
    const now = selected();
    const isByWord = key === "ArrowLeft" || key === "ArrowRight";
    // Until something is selected, up and down scroll.
    if (now?.law !== law && !isByWord) return false;
    const reading = now?.law === law ? now : read(law);
    const spans = spansOf(isByWord ? WORD : CLAUSE, reading.text);
    const isForward = key === "ArrowRight" || key === "ArrowDown";
    let next;
    if (reading !== now) {
      const from = firstInSight(reading);
      next = spans.find(({ start }) => start >= from);
    } else if (shiftKey) {
      const last = isForward ? spans.find(({ end }) => end > now.end) : spans.findLast(({ end }) => end < now.end && end > now.start);
      next = last && { start: now.start, end: last.end };
    } else {
      next = isForward ? spans.find(({ end }) => end > now.end) : spans.findLast(({ start }) => start < now.start);
    }
    if (next) select({ ...reading, ...next }, isForward);
    return true;
  }

  function select(found, showsEnd) {
    const range = rangeOf(found);
    getSelection().setBaseAndExtent(range.startContainer, range.startOffset, range.endContainer, range.endOffset);
    const line = () => [...range.getClientRects()].at(showsEnd ? -1 : 0);
    const beyond = (top, bottom) => Math.min(0, line().top - top - 30) + Math.max(0, line().bottom - bottom + 60);
    const frame = found.law.getBoundingClientRect();
    found.law.scrollTop += beyond(frame.top, frame.bottom);
    scrollBy(0, beyond(0, innerHeight));
    voice.textContent = quoteOf(found).words;
  }

  function handleKey(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || target.closest(FIELD)) return false;
    if (key.startsWith("Arrow")) return Boolean(target.closest(LAW)) && step(target.closest(LAW), event);
    const found = selected();
    if (!found) return false;
    if (key === "Escape") {
      getSelection().removeAllRanges();
      found.law.focus({ preventScroll: true });
      return true;
    }
    const action = usesKeys(found.law) && actionsIn(found.law).find((each) => each.key === key.toLowerCase());
    if (action && !event.repeat) action.run(found);
    return Boolean(action);
  }

  function setDragging(value) {
    isDragging = value;
    offer();
  }

  // Before the page's own keys, which leave alone an event whose default is prevented.
  document.addEventListener("keydown", (event) => handleKey(event) && event.preventDefault(), true);
  document.addEventListener("selectionchange", offer);
  document.addEventListener("scroll", offer, { capture: true, passive: true });
  window.addEventListener("resize", offer);
  document.addEventListener("pointerdown", ({ target }) => target.closest(LAW) && setDragging(true));
  for (const name of ["pointerup", "pointercancel"]) document.addEventListener(name, () => isDragging && setDragging(false));
  // A press on a button would end the selection that the button is for.
  toolbar.addEventListener("mousedown", (event) => event.preventDefault());
  document.querySelector("main").append(voice);
}
