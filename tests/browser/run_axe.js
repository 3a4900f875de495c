// Gives axe's serious violations. Contrast takes most of axe's time, so text is not measured
// again if text that looks the same, on the same backgrounds, has passed on an earlier page.
async ([within, options]) => {
  const passed = new Set(JSON.parse(sessionStorage.passedLooks ?? "[]"));
  const layers = (element) => {
    if (!element) return "";
    const { backgroundColor, backgroundImage, opacity } = getComputedStyle(element);
    const layer = `${backgroundColor} ${backgroundImage} ${opacity};`;
    return layers(element.parentElement) + (layer === "rgba(0, 0, 0, 0) none 1;" ? "" : layer);
  };
  const look = (element) => {
    const { color, fontSize, fontWeight, textShadow } = getComputedStyle(element);
    return [color, fontSize, fontWeight, textShadow, layers(element)].join();
  };

  await document.fonts.ready;
  const rule = axe.utils.getRule("color-contrast");
  const { matches } = rule;
  rule.matches = (element, ...rest) => !passed.has(look(element)) && matches(element, ...rest);
  const { violations, passes } = await axe.run(within, {
    ...options,
    elementRef: true,
    selectors: false,
  });
  rule.matches = matches;

  for (const { element, any } of passes.find(({ id }) => id === rule.id)?.nodes ?? []) {
    // Hidden text passes without being measured.
    if (any[0].data?.contrastRatio) passed.add(look(element));
  }
  sessionStorage.passedLooks = JSON.stringify([...passed]);
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.html.slice(0, 160)}`));
}
