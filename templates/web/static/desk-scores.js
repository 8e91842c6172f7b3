// Filling in a mark: from rubric points, from Full and None, or from a number typed outside its box.

import { keepDraft } from "./desk-memory.js";

// The digits pressed in a row so far, and the ticks that were there before the first of them.
let run = null;

const points = (form) => [...form.querySelectorAll("[name=points]")];

function addUp(form) {
  const sum = points(form).reduce((total, box) => total + (box.checked ? Number(box.dataset.marks) : 0), 0);
  form.elements.score.value = Math.min(Number(sum.toFixed(2)), Number(Number(form.dataset.available).toFixed(2)));
}

export function giveAll(form, all) {
  for (const box of points(form)) box.checked = all;
  form.elements.score.value = all ? Number(Number(form.dataset.available).toFixed(2)) : 0;
  keepDraft(form);
}

/**
 * A digit ticks a rubric point, until the keys turn out to spell a number, such as 1.5, 0,2 or 10.
 * The ticks are then put back and typing goes on in the mark's box. Returns whether this key did that.
 */
export function takesAsNumber(key) {
  const form = document.getElementById("marking");
  if (!form || !/^[\d.,/]$/.test(key)) {
    // Some keyboards need Shift for a digit or a point.
    if (key !== "Shift") run = null;
    return false;
  }
  if (run?.form !== form) run = { form, text: "", ticks: points(form).map((box) => box.checked) };
  run.text += key;
  if (run.text === "0" || (key !== "0" && form.querySelector(`[data-key="${key}"]`))) return false;
  points(form).forEach((box, place) => (box.checked = run.ticks[place]));
  form.elements.score.focus();
  form.elements.score.value = run.text;
  run = null;
  keepDraft(form);
  return true;
}

document.addEventListener("pointerdown", () => (run = null));
document.addEventListener("input", ({ target }) => {
  if (target.name === "points") addUp(target.form);
  keepDraft(target.form);
});
