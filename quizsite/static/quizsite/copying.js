"use strict";

// Reloading must not send the form again, which would make a second link.
history.replaceState(null, "", location.href);

for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", async () => {
    const source = document.getElementById(button.dataset.copy);
    const news = document.querySelector("[data-copied]");
    getSelection().selectAllChildren(source);
    try {
      await navigator.clipboard.writeText(source.textContent);
      news.textContent = gettext("Copied.");
    } catch {
      // A site that is served without HTTPS has no clipboard.
      news.textContent = gettext("It is selected. Copy it with your keyboard.");
    }
  });
}
