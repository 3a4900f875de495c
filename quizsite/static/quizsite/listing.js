"use strict";

// The listeners are on the document, so that they outlive a bar that is swapped for a new one.
(() => {
  const openPanel = () => document.querySelector("[data-filter] details[open]");

  // An address then names only the filters in use.
  document.addEventListener("formdata", ({ target, formData }) => {
    if (!target.matches("[data-filter]")) return;
    for (const [name, value] of [...formData]) if (!value) formData.delete(name);
  }, true);

  // An objective belongs to one bank.
  document.addEventListener("change", ({ target }) => {
    const objective = target.matches("[data-filter] [name=bank]") && target.form.elements.objective;
    if (objective) objective.value = "";
  });

  document.addEventListener("keydown", (event) => {
    const panel = event.key === "Escape" && openPanel();
    if (!panel) return;
    panel.open = false;
    panel.querySelector("summary").focus();
  });

  document.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-filter]")) openPanel()?.removeAttribute("open");
  });
})();
