// Work in practice, which only the browser keeps.

import { Kept } from "./storage.js";
import { gettext } from "./wording.js";

// For each question. The browser's storage is small, and hand-in pages may need it for their drafts.
const ATTEMPTS_KEPT = 5;

const kept = new Kept("localStorage", `practice ${new URL("..", import.meta.url).pathname}`);
const attemptsAt = (question) => kept.get(question) ?? [];

/** `checked` and `opened` name boxes and parts. `done` counts the finished answers, out of `all`. */
export function attemptAt(question, seed) {
  const blank = { seed, answers: {}, checked: {}, opened: [], done: 0, all: 0 };
  return attemptsAt(question).find((attempt) => attempt.seed === seed) ?? blank;
}

const isDone = ({ done, all }) => all > 0 && done === all;
const isStarted = ({ answers, opened }) => opened.length > 0 || Object.values(answers).some((text) => text.trim());

/** Makes it the latest. A finished attempt is the last to be forgotten, so that the question stays done. */
export function keepAttempt(question, attempt) {
  const others = attemptsAt(question).filter((other) => other.seed !== attempt.seed && isStarted(other));
  const finished = others.find(isDone);
  const staying = others.filter((other, place) => place < ATTEMPTS_KEPT - 1 || other === finished);
  return kept.set(question, [attempt, ...staying]);
}

export function forget(question) {
  kept.set(question, null);
}

/** A tone and a few words, or null for a question that has not been started. */
export function progressAt(question) {
  const attempts = attemptsAt(question);
  if (attempts.some(isDone)) return ["good", gettext("Done")];
  if (!attempts.some(isStarted)) return null;
  const [{ done, all }] = attempts;
  return ["part", done ? gettext("{done} of {all} answers done", { done, all }) : gettext("Started")];
}

/** Makes each link to a question open it with the numbers that it last had. */
export function linkToAttempts() {
  for (const link of document.querySelectorAll("a[data-question]")) {
    const [latest] = attemptsAt(link.dataset.question);
    const url = new URL(link.href);
    if (latest) url.searchParams.set("seed", latest.seed);
    else url.searchParams.delete("seed");
    link.href = url;
  }
}

/** Runs now, after a change in another tab, and when Back brings the page out of the browser's memory. */
export function followAttempts(show) {
  addEventListener("storage", ({ key }) => (key?.startsWith(kept.prefix) ?? true) && show());
  addEventListener("pageshow", ({ persisted }) => persisted && show());
  show();
}
