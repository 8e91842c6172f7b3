import { attemptAt, followAttempts, keepAttempt, linkToAttempts } from "./attempts.js";
import { get, post } from "./http.js";
import { findReplies, keepRead } from "./replies.js";
import { reachWideParts } from "./scrolling.js";

const sheet = document.getElementById("answers");
const { question, seed } = sheet.dataset;
const outdated = document.getElementById("outdated").innerHTML;
const replies = findReplies();
const updateReadings = keepRead(replies, sheet.dataset.read);
const parts = [...sheet.querySelectorAll(".tools")].map((tools) => ({
  tools,
  letter: tools.dataset.part,
  panel: document.getElementById(`solution-${tools.dataset.part}`),
  own: replies.filter((reply) => tools.parentNode.contains(reply.element)),
}));

// In `checked`, a box has its verdict's standing and the texts that the verdict rests on.
let attempt;
// Verdicts are not stored but asked for again, since the question's file may have changed.
const verdicts = new Map();
const shown = new Map();

const textIn = (name) => attempt.answers[name] ?? "";
const isAsChecked = (name) => attempt.checked[name]?.basis[name] === textIn(name);
const stands = (name) => isAsChecked(name) && Object.entries(attempt.checked[name].basis).every(([other, text]) => textIn(other) === text);

/** What no machine can judge is finished once its solution has been opened. */
function isFinished({ name, element }, { letter }) {
  const standing = stands(name) && attempt.checked[name].standing;
  const isOwnToJudge = standing === "undecided" || "byHand" in element.dataset;
  return standing === "right" || (isOwnToJudge && attempt.opened.includes(letter));
}

function showVerdicts() {
  for (const reply of replies) {
    const html = stands(reply.name) ? (verdicts.get(reply.name) ?? "") : isAsChecked(reply.name) ? outdated : "";
    // A screen reader would otherwise read every verdict again at each keystroke.
    if (html !== (shown.get(reply) ?? "")) reply.showOutcome(html);
    shown.set(reply, html);
  }
}

function keep() {
  attempt.done = parts.flatMap((part) => part.own.filter((reply) => isFinished(reply, part))).length;
  attempt.all = replies.length;
  document.getElementById("unkept").hidden = keepAttempt(question, attempt);
}

async function mark(some) {
  const answers = Object.fromEntries(replies.map(({ name }) => [name, textIn(name)]));
  const results = await post(sheet.dataset.check, { answers });
  for (const { name } of some) {
    const { html, standing, rests_on } = results[name];
    verdicts.set(name, html);
    attempt.checked[name] = { standing, basis: Object.fromEntries(rests_on.map((other) => [other, answers[other]])) };
  }
  showVerdicts();
}

/** Earlier verdicts are renewed too, since they may rest on these answers. */
async function check(some) {
  await mark(replies.filter((reply) => some.includes(reply) || isAsChecked(reply.name)));
  keep();
}

async function toggleSolution({ tools, letter, panel }) {
  panel.innerHTML ||= (await get(sheet.dataset.solution))[letter];
  panel.hidden = !panel.hidden;
  tools.querySelector("[data-reveal]").setAttribute("aria-expanded", !panel.hidden);
  reachWideParts();
  attempt.opened = [...new Set([...attempt.opened, letter])];
  keep();
}

async function awaitIn({ tools }, work) {
  const trouble = tools.querySelector(".trouble");
  trouble.textContent = "";
  tools.classList.add("busy");
  await work.catch((failure) => (trouble.textContent = failure.message));
  tools.classList.remove("busy");
}

function restore() {
  attempt = attemptAt(question, seed);
  for (const reply of replies) reply.text = textIn(reply.name);
  linkToAttempts();
  updateReadings();
  showVerdicts();
  const checked = replies.filter(({ name }) => stands(name));
  if (checked.length) awaitIn(parts[0], mark(checked));
}

for (const part of parts) {
  part.tools.querySelector("[data-check]")?.addEventListener("click", () => awaitIn(part, check(part.own)));
  part.tools.querySelector("[data-reveal]").addEventListener("click", () => awaitIn(part, toggleSolution(part)));
  for (const reply of part.own) {
    reply.home.addEventListener("keydown", ({ key, target, isComposing }) => {
      if (key === "Enter" && !isComposing && target.matches("input")) awaitIn(part, check([reply]));
    });
    reply.addEventListener("edit", () => {
      attempt.answers[reply.name] = reply.text;
      delete attempt.checked[reply.name];
      showVerdicts();
      keep();
    });
  }
}
followAttempts(restore);
keep();
sheet.inert = false;
