"use strict";

// `data-texts` is the address of provision 0.
function showTextsWhenOpened(contents) {
  async function show({ target: details }) {
    if (!details.open || !details.dataset.position || details.querySelector(".qs-law")) return;
    const place = details.querySelector("p") ?? details.appendChild(document.createElement("p"));
    place.className = "qs-quiet";
    place.textContent = gettext("Loading…");
    const address = contents.dataset.texts.replace(/0\/$/, `${details.dataset.position}/?part`);
    const html = await fetch(address).then((reply) => reply.text(), () => "");
    const text = new DOMParser().parseFromString(html, "text/html").querySelector("[data-provision]");
    if (text) place.replaceWith(text);
    else place.textContent = gettext("The text did not load. Reload the page.");
  }
  // A toggle does not bubble.
  contents.addEventListener("toggle", show, true);
}

// Says so before the browser has spent minutes on sending it.
function refuseLargeFiles(form) {
  const input = form.querySelector("[type=file]");
  input.addEventListener("change", () => {
    const isTooLarge = input.files[0]?.size > form.dataset.maxMegabytes * 1024 * 1024;
    form.querySelector("[data-too-large]").hidden = !isTooLarge;
    form.querySelector("button.qs-primary").disabled = isTooLarge;
  });
}

window.addEventListener("load", () => {
  document.querySelector("[data-show-match] mark")?.scrollIntoView({ block: "center" });
});
document.querySelectorAll("[data-texts]").forEach(showTextsWhenOpened);
document.querySelectorAll("[data-max-megabytes]").forEach(refuseLargeFiles);
document.querySelectorAll("[data-ticking]").forEach(setUpTicking);
