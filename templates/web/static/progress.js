// Says what counts, what is not saved, and what cannot be read.

import { byId, make } from "./elements.js";
import { gettext, ngettext } from "./wording.js";

const WARN_FROM = 15 * 60;

const quoted = (text) => (text ? gettext("“{text}”", { text }) : gettext("an empty box"));

/** The server's headline, unless this page has something that the server has not. */
function headline({ saver, photos, standing, locked, cutOff }) {
  const { drafts, failure, conflicts } = saver;
  const stuck = [...drafts.keys()].filter((field) => saver.isStuck(field));
  if (!locked && conflicts.length) {
    return ["bad", ngettext("Not saved: {count} answer changed elsewhere", "Not saved: {count} answers changed elsewhere", conflicts.length)];
  }
  if (!locked && stuck.length) return ["bad", gettext("Not saved: an answer is too long")];
  if (drafts.size > stuck.length) {
    if (failure?.status === 404) return ["bad", gettext("Not saved: ask for a new link")];
    if (!failure) return ["", gettext("Saving…")];
    return ["bad", saver.keeping ? gettext("Not saved yet: trying again") : gettext("Not saved yet: keep this page open")];
  }
  if (photos.unsent) return ["", ngettext("Sending {count} photo…", "Sending {count} photos…", photos.unsent)];
  if (photos.hasCorrections) return ["part", gettext("Not saved: confirm your corrections")];
  if (stuck.length) return ["part", standing.headline + ". " + ngettext("{count} change here not saved", "{count} changes here not saved", stuck.length)];
  if (cutOff && !(cutOff.name in standing.held)) return ["part", gettext("Locked while you were typing.") + " " + standing.headline];
  return [standing.tone, standing.headline];
}

/** The warning as it is shown, and as it is spoken, which is only once. */
function countdown({ saver, standing, locked }) {
  const seconds = Math.ceil((saver.deadline - Date.now()) / 1000);
  if (locked || seconds > WARN_FROM) return ["", ""];
  if (seconds <= 0) return Array(2).fill(gettext("Time is up. Anything not saved will need approval"));
  const warning = (when) =>
    standing.phase === "late" ? gettext("The penalty rises and the boxes lock {when}", { when }) : gettext("The boxes lock {when}", { when });
  if (seconds <= 60) return [ngettext("in {count} second", "in {count} seconds", seconds), gettext("within a minute")].map(warning);
  const shown = ngettext("in under {count} minute", "in under {count} minutes", Math.ceil(seconds / 60));
  return [shown, gettext("within {minutes} minutes", { minutes: WARN_FROM / 60 })].map(warning);
}

export function showStatus(view) {
  const [tone, words] = headline(view);
  const [warning, spoken] = countdown(view);
  byId("status").className = `pill ${warning && tone !== "bad" ? "part" : tone}`;
  say(byId("headline"), words);
  say(byId("detail"), view.standing.detail);
  say(byId("countdown"), warning);
  say(byId("alarm"), tone === "bad" || view.cutOff ? words : spoken);
}

function onPaper({ name }, { photographed }) {
  const text = photographed[name];
  return text ? gettext("Your photo answers this with “{text}”.", { text }) : gettext("This is answered on paper.");
}

/** Why a draft is not saved, and what counts in its place. */
function rivalry({ name }, { ink, photographed }, rival) {
  const text = name in ink ? photographed[name] : rival;
  if (name in ink && text) return gettext("Not saved. Your photo answers this with “{text}”, and that counts until you choose.", { text });
  if (name in ink) return gettext("Not saved. This is answered on paper, and that counts until you choose.");
  if (text) return gettext("Not saved. This was saved as “{text}” from another window or a PDF, and that counts until you choose.", { text });
  return gettext("Not saved. This was emptied from another window or a PDF, and that counts until you choose.");
}

/** The words under one box, and what can be done about them. */
function remark(reply, { saver, standing, locked, cutOff, choices }) {
  const { name } = reply;
  const [draft, rival] = [saver.drafts.get(name), saver.rivalOf(name)];
  if (locked && saver.isStuck(name)) {
    return [gettext("The answer above counts. This was never saved: {text}", { text: quoted(draft.text) }), [gettext("Forget it"), choices.keepSaved]];
  }
  if (rival !== undefined) {
    return [rivalry(reply, standing, rival), [gettext("Keep this one"), choices.keepMine], [gettext("Use the other"), choices.keepSaved]];
  }
  if (saver.isTooLong(name)) {
    return [gettext("Not saved. Shorten this to {most} characters.", { most: saver.longest.toLocaleString(document.documentElement.lang) })];
  }
  if (draft) return [""];
  const [held, rejected] = [standing.held[name], standing.rejected[name]];
  const lines = [];
  if (standing.unclear.includes(name)) lines.push(gettext("This could not be read from your file, so it was left to a marker."));
  if (held !== undefined) lines.push(gettext("Arrived too late, and counts only if your instructor approves: {text}", { text: quoted(held) }));
  if (rejected !== undefined) lines.push(gettext("Rejected by your instructor, and does not count: {text}", { text: quoted(rejected) }));
  if (reply === cutOff && held === undefined) lines.push(gettext("The sheet locked while you were typing. Only what is shown above was handed in."));
  const again = locked ? undefined : held || rejected;
  return again ? [lines.join("\n"), [gettext("Use it as my answer"), () => choices.enter(reply, again)]] : [lines.join("\n")];
}

function showRemark(reply, [words, ...choices]) {
  const shown = reply.element.querySelector(":scope > .banner");
  if ((shown?.textContent ?? "") === words + choices.map(([label]) => label).join("")) return;
  shown?.remove();
  if (!words) return;
  const buttons = choices.map(([label, act]) => make("button", { type: "button", onclick: () => act(reply) }, label));
  const actions = buttons.length ? [make("div", { className: "actions" }, ...buttons)] : [];
  reply.element.append(make("div", { className: "banner part" }, words, ...actions));
}

/** Typing takes the place of a short answer on paper, so the box says what is there. */
function showInk(reply, { standing, locked }) {
  const shown = reply.element.querySelector(":scope > .on-paper");
  const isMarked = reply.outcome.hasChildNodes();
  if (!standing.inked.includes(reply.name) || isMarked) return shown?.remove();
  const note = shown ?? reply.element.appendChild(make("p", { className: "on-paper" }));
  const isAtStake = !locked && reply.name in standing.ink;
  say(note, onPaper(reply, standing) + (isAtStake ? " " + gettext("An answer given here would replace it.") : ""));
}

function say(element, words) {
  if (element.textContent !== words) element.textContent = words;
}

/** The button that goes to each answer that needs a look. Remarks come before unreadable answers. */
function showFinder(remarked, unreadable) {
  const some = remarked.length ? remarked : unreadable;
  const button = byId("unreadable");
  button.hidden = !some.length;
  say(button, remarked.length ? gettext("Show") : gettext("{number} unreadable", { number: unreadable.length }));
  button.onclick = () => {
    button.turn = (button.turn ?? -1) + 1;
    some[button.turn % some.length].reveal();
  };
}

export function showProgress(replies, view) {
  const { saver } = view;
  showStatus(view);
  const isFailing = byId("status").matches(".bad");
  for (const reply of replies) {
    reply.home.classList.toggle("unsaved", isFailing && saver.drafts.has(reply.name));
    showInk(reply, view);
    showRemark(reply, remark(reply, view));
  }

  const conflicted = replies.filter(({ name }) => saver.isStuck(name));
  const remarked = replies.filter(({ element }) => element.querySelector(":scope > .banner"));
  const unreadable = replies.filter(({ element }) => element.matches(".unreadable"));
  const wanting = [...remarked, ...unreadable];
  if (view.locked) showFinder(remarked, []);
  else showFinder(conflicted.length || unreadable.length ? conflicted : remarked, unreadable);

  for (const link of document.querySelectorAll(".contents a:has(.left)")) {
    const question = byId(link.hash.slice(1));
    const own = replies.filter(({ element }) => question.contains(element));
    const isTyped = ({ name, element }) => saver.saved[name]?.trim() && !("paper" in element.dataset);
    const left = own.filter((reply) => !isTyped(reply) && !view.standing.inked.includes(reply.name)).length;
    const troubled = own.some((reply) => wanting.includes(reply));
    say(link.querySelector(".left"), troubled ? gettext("check") : left ? gettext("{number} left", { number: left }) : own.length ? gettext("filled") : "");
    link.className = troubled ? "bad" : "";
  }
}
