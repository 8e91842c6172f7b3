/** Lets the keyboard reach formulas and tables that are too wide to be seen whole. */
export function reachWideParts() {
  const parts = [...document.querySelectorAll(".display, .table, .reading")];
  const wide = new Set(parts.filter((part) => part.scrollWidth > part.clientWidth));
  for (const part of parts) {
    if (wide.has(part)) part.tabIndex = 0;
    else part.removeAttribute("tabindex");
  }
}

addEventListener("resize", reachWideParts);
addEventListener("toggle", reachWideParts, { capture: true });
document.fonts.addEventListener("loadingdone", reachWideParts);
reachWideParts();
