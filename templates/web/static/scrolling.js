// Formulas and tables that are too wide for the screen.

import { gettext } from "./wording.js";

// In pixels. Smaller type would be harder to read than a table that scrolls.
const SMALLEST_TYPE = 11.5;
// Rules and rounding do not shrink with the type.
const SPARE_PIXELS = 4;

const overflows = (part) => part.scrollWidth > part.clientWidth + 1;

function sizeThatFits(part) {
  const share = (part.clientWidth - SPARE_PIXELS) / part.scrollWidth;
  return Math.max(SMALLEST_TYPE, share * parseFloat(getComputedStyle(part).fontSize));
}

/** Tightens, then shrinks, each to fit. One that is still too wide says that it scrolls, and the keyboard can reach it. */
export function reachWideParts() {
  const parts = [...document.querySelectorAll(".display, .table, .reading")];
  // All are measured before any is changed, so that a long sheet is not laid out once for each.
  for (const part of parts) {
    part.classList.remove("tight");
    part.style.fontSize = "";
  }
  for (const part of parts.filter(overflows)) part.classList.add("tight");
  const sizes = parts.filter(overflows).map((part) => [part, sizeThatFits(part)]);
  for (const [part, size] of sizes) part.style.fontSize = `${size}px`;
  const wide = new Set(parts.filter(overflows));
  for (const part of parts) {
    part.classList.toggle("scrolls", wide.has(part));
    part.dataset.more = gettext("Scroll sideways for the rest →");
    if (wide.has(part)) part.tabIndex = 0;
    else part.removeAttribute("tabindex");
  }
}

addEventListener("resize", reachWideParts);
addEventListener("toggle", reachWideParts, { capture: true });
document.fonts.addEventListener("loadingdone", reachWideParts);
reachWideParts();
