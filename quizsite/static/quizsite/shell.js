"use strict";

// The theme and the menu's width. Not deferred, so that both are right before the first paint.
{
  const root = document.documentElement;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const isNarrow = matchMedia("(max-width: 64rem)");
  // A browser may refuse storage. The choice then lasts as long as the page.
  let choices = {};
  try { choices = localStorage; } catch {}
  // A menu opened on a tablet is in the way on the next page, so that is not stored.
  let isOpenWhileNarrow = false;

  const show = () => {
    const theme = choices.theme ?? "auto";
    const isOpen = isNarrow.matches ? isOpenWhileNarrow : choices.sidebar !== "collapsed";
    root.classList.toggle("dark", theme === "dark" || (theme === "auto" && prefersDark.matches));
    root.classList.toggle("qs-collapsed", !isOpen);
    document.querySelector("[data-toggle-sidebar]")?.setAttribute("aria-pressed", !isOpen);
    for (const button of document.querySelectorAll("[data-set-theme]")) {
      button.setAttribute("aria-pressed", button.dataset.setTheme === theme);
    }
  };

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-set-theme], [data-toggle-sidebar]");
    if (!button) return;
    if (button.dataset.setTheme) choices.theme = button.dataset.setTheme;
    else if (isNarrow.matches) isOpenWhileNarrow = !isOpenWhileNarrow;
    else choices.sidebar = choices.sidebar === "collapsed" ? "open" : "collapsed";
    show();
  });
  prefersDark.addEventListener("change", show);
  isNarrow.addEventListener("change", show);
  window.addEventListener("storage", show);
  document.addEventListener("DOMContentLoaded", show);
  show();
}
