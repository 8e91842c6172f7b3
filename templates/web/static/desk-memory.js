// What this tab remembers across pages and reloads: marks not yet saved, and the answers that it has shown.

import { Kept } from "./storage.js";

const LONGEST_TRAIL = 200;

const kept = new Kept("sessionStorage", `desk ${document.querySelector(".tabs a").pathname}`);
const points = (form) => [...form.querySelectorAll("[name=points]")];

export function keepDraft(form) {
  if (!form?.dataset.draft) return;
  const { score, note } = form.elements;
  kept.set(form.dataset.draft, { score: score.value, note: note.value, points: points(form).map((box) => box.checked) });
}

export function dropDraft(form) {
  if (form.dataset.draft) kept.set(form.dataset.draft, null);
}

function restoreDraft(form) {
  const draft = kept.get(form.dataset.draft);
  if (!draft) return;
  // A box left empty must not blank what another marker has put there since.
  form.elements.score.value = draft.score || form.elements.score.value;
  form.elements.note.value = draft.note || form.elements.note.value;
  if (draft.score) points(form).forEach((box, place) => (box.checked = draft.points[place]));
}

/** Call when a page has been shown. Its address then names its answer, so that a reload stays there. */
export function arrive() {
  document.querySelectorAll("form[data-draft]").forEach(restoreDraft);
  const here = document.querySelector("[data-here]")?.dataset.here;
  if (!here) return;
  history.replaceState(null, "", here);
  const trail = kept.get("trail") ?? [];
  const unnamed = (address) => address?.replace("&names=on", "");
  if (unnamed(trail.at(-1)) === unnamed(here)) trail.pop();
  kept.set("trail", [...trail, here].slice(-LONGEST_TRAIL));
}

/** Takes this page off the trail, and gives the address of the one before it, if there was one. */
export function stepBack() {
  const trail = (kept.get("trail") ?? []).slice(0, -1);
  kept.set("trail", trail);
  return trail.at(-1);
}
