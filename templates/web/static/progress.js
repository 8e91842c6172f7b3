// Says what counts, what is not saved, and what cannot be read.

const WARN_FROM = 15 * 60;

const byId = (id) => document.getElementById(id);
const quoted = (text) => (text ? `“${text}”` : "an empty box");
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** The server has escaped whatever was typed. Markup that has not changed keeps its focus. Says if it changed. */
export function setHtml(element, html) {
  if (element.written === html) return false;
  element.innerHTML = element.written = html;
  return true;
}

/** The server's headline, unless this page has something that the server has not. */
function headline({ saver, photos, standing, locked, cutOff }) {
  const { drafts, failure, conflicts } = saver;
  const stuck = [...drafts.keys()].filter((field) => saver.isStuck(field));
  if (!locked && conflicts.length) return ["bad", `Not saved: ${counted(conflicts.length, "answer")} changed elsewhere`];
  if (!locked && stuck.length) return ["bad", "Not saved: an answer is too long"];
  if (drafts.size > stuck.length) {
    if (failure?.status === 404) return ["bad", "Not saved: ask for a new link"];
    return failure ? ["bad", `Not saved yet: ${saver.keeping ? "trying again" : "keep this page open"}`] : ["", "Saving…"];
  }
  if (photos.unsent) return ["", `Sending ${counted(photos.unsent, "photo")}…`];
  if (photos.hasCorrections) return ["part", "Not saved: confirm your corrections"];
  if (stuck.length) return ["part", `${standing.headline}. ${counted(stuck.length, "change")} here not saved`];
  if (cutOff && !(cutOff.name in standing.held)) return ["part", `Locked while you were typing. ${standing.headline}`];
  return [standing.tone, standing.headline];
}

/** The warning as it is shown, and as it is spoken, which is only once. */
function countdown({ saver, standing, locked }) {
  const seconds = Math.ceil((saver.deadline - Date.now()) / 1000);
  if (locked || seconds > WARN_FROM) return ["", ""];
  if (seconds <= 0) return Array(2).fill("Time is up. Anything not saved will need approval");
  const what = standing.phase === "late" ? "The penalty rises and the boxes lock" : "The boxes lock";
  if (seconds <= 60) return [`${what} in ${counted(seconds, "second")}`, `${what} within a minute`];
  return [`${what} in under ${counted(Math.ceil(seconds / 60), "minute")}`, `${what} within ${WARN_FROM / 60} minutes`];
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
  return photographed[name] ? `Your photo answers this with “${photographed[name]}”` : "This is answered on paper";
}

/** The words under one box, and what can be done about them. */
function remark(reply, { saver, standing, locked, cutOff, choices }) {
  const { name } = reply;
  const [draft, rival] = [saver.drafts.get(name), saver.rivalOf(name)];
  if (locked && saver.isStuck(name)) {
    return [`The answer above counts. This was never saved: ${quoted(draft.text)}`, ["Forget it", choices.keepSaved]];
  }
  if (rival !== undefined && name in standing.ink) {
    return [`Not saved. ${onPaper(reply, standing)}, and that counts until you choose.`, ["Keep this one", choices.keepMine], ["Use the other", choices.keepSaved]];
  }
  if (rival !== undefined) {
    const words = `Not saved. This was ${rival ? `saved as “${rival}”` : "emptied"} from another window or a PDF, and that counts until you choose.`;
    return [words, ["Keep this one", choices.keepMine], ["Use the other", choices.keepSaved]];
  }
  if (saver.isTooLong(name)) return [`Not saved. Shorten this to ${saver.longest.toLocaleString("en")} characters.`];
  if (draft) return [""];
  const [held, rejected] = [standing.held[name], standing.rejected[name]];
  const lines = [];
  if (standing.unclear.includes(name)) lines.push("This could not be read from your file, so it was left to a marker.");
  if (held !== undefined) lines.push(`Arrived too late, and counts only if your instructor approves: ${quoted(held)}`);
  if (rejected !== undefined) lines.push(`Rejected by your instructor, and does not count: ${quoted(rejected)}`);
  if (reply === cutOff && held === undefined) lines.push("The sheet locked while you were typing. Only what is shown above was handed in.");
  const again = locked ? undefined : held || rejected;
  return again ? [lines.join("\n"), ["Use it as my answer", () => choices.enter(reply, again)]] : [lines.join("\n")];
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
  say(note, `${onPaper(reply, standing)}.${isAtStake ? " An answer given here would replace it." : ""}`);
}

function say(element, words) {
  if (element.textContent !== words) element.textContent = words;
}

/** The button that goes to each answer that needs a look. Remarks come before unreadable answers. */
function showFinder(remarked, unreadable) {
  const some = remarked.length ? remarked : unreadable;
  const button = byId("unreadable");
  button.hidden = !some.length;
  say(button, remarked.length ? "Show" : `${unreadable.length} unreadable`);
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
    say(link.querySelector(".left"), troubled ? "check" : left ? `${left} left` : own.length ? "filled" : "");
    link.className = troubled ? "bad" : "";
  }
}
