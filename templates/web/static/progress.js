// Says what is saved, what is not, and what cannot be read.

const byId = (id) => document.getElementById(id);
const counted = (count) => `${count} answer${count === 1 ? "" : "s"}`;

export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function status(saver, held) {
  const { drafts, failure, conflicts } = saver;
  if (conflicts.size) return ["bad", `Not saved: ${counted(conflicts.size)} changed elsewhere`];
  if ([...drafts.keys()].some((field) => saver.isTooLong(field))) return ["bad", "Not saved: an answer is too long"];
  if (drafts.size && failure?.status === 404) return ["bad", "Not saved: ask for a new link"];
  if (drafts.size && failure) return ["bad", `Not saved yet: ${saver.keeping ? "trying again" : "keep this page open"}`];
  if (drafts.size) return ["", "Saving…"];
  if (Object.keys(held).length) return ["part", "Waiting for approval"];
  return Object.values(saver.saved).some((text) => text.trim()) ? ["good", "All saved"] : ["", "No answers yet"];
}

/** The words under one box, and the texts that could be kept there. */
function remark(reply, saver, held) {
  const theirs = saver.conflicts.get(reply.name);
  if (theirs !== undefined) {
    const other = theirs ? `saved as “${theirs}”` : "emptied";
    return [`Not saved. This was ${other} from another window or a PDF.`, ["Keep this one", null], ["Use the other", theirs]];
  }
  if (saver.isTooLong(reply.name)) return [`Not saved. Shorten this to ${saver.longest.toLocaleString("en")} characters.`];
  if (reply.name in held && held[reply.name] !== reply.text) {
    return [`Arrived too late, and counts only if your instructor approves: “${held[reply.name]}”`];
  }
  return [""];
}

function showRemark(reply, [words, ...choices], choose) {
  const shown = reply.element.querySelector(":scope > .banner");
  if ((shown?.firstChild.textContent ?? "") === words) return;
  shown?.remove();
  if (!words) return;
  const buttons = choices.map(([label, text]) => make("button", { type: "button", onclick: () => choose(reply, text) }, label));
  const actions = buttons.length ? [make("div", { className: "actions" }, ...buttons)] : [];
  reply.element.append(make("div", { className: "banner part" }, words, ...actions));
}

function say(element, words) {
  if (element.textContent !== words) element.textContent = words;
}

export function showProgress(replies, saver, held, choose) {
  const [tone, words] = status(saver, held);
  byId("status").className = `pill ${tone}`;
  say(byId("status"), words);
  say(byId("alarm"), tone === "bad" ? words : "");

  for (const reply of replies) {
    reply.home.classList.toggle("unsaved", tone === "bad" && saver.drafts.has(reply.name));
    showRemark(reply, remark(reply, saver, held), choose);
  }

  const wanting = replies.filter(({ element }) => element.matches(".unreadable") || element.querySelector(":scope > .banner button"));
  const unreadable = wanting.filter(({ element }) => element.matches(".unreadable"));
  const button = byId("unreadable");
  button.hidden = !wanting.length || byId("answers").matches(".locked");
  say(button, saver.conflicts.size ? "Show" : `${unreadable.length} unreadable`);
  button.onclick = () => {
    const some = saver.conflicts.size ? wanting.filter(({ name }) => saver.conflicts.has(name)) : unreadable;
    button.turn = (button.turn ?? -1) + 1;
    some[button.turn % some.length].reveal();
  };

  for (const link of document.querySelectorAll(".contents a:has(.left)")) {
    const question = byId(link.hash.slice(1));
    const own = replies.filter(({ element }) => question.contains(element) && !("paper" in element.dataset));
    const left = own.filter(({ name }) => !saver.saved[name]?.trim()).length;
    const troubled = own.some((reply) => wanting.includes(reply));
    say(link.querySelector(".left"), troubled ? "check" : left ? `${left} left` : own.length ? "filled" : "");
    link.className = troubled ? "bad" : "";
  }
}
