import { byId, setHtml } from "./elements.js";
import { get } from "./http.js";
import { Photos } from "./photos.js";
import { showProgress, showStatus } from "./progress.js";
import { findReplies, keepRead } from "./replies.js";
import { Saver } from "./saving.js";
import { Kept } from "./storage.js";
import { offerUpload } from "./upload.js";

const REFRESH_EVERY = 60_000;
// An answer changed this recently may have been unfinished when the boxes locked.
const STILL_TYPING = 30_000;

const sheet = byId("answers");
const first = JSON.parse(byId("state").textContent);
const replies = findReplies();
const saver = new Saver({
  attempt: first.attempt,
  kept: new Kept("localStorage", sheet.dataset.storage),
  longest: Number(sheet.dataset.characters),
  onReceipt({ standing, saved, held }) {
    adoptStanding(standing);
    if (held.length || saved.some((field) => photos.shows(field))) setTimeout(refresh);
  },
});
const updateReadings = keepRead(replies, sheet.dataset.read, show);
const photos = new Photos({ saver, replies, refresh, changed: show, goLate, enter });
// `standing` is the server's word on what counts. `cutOff` is the answer that the lock interrupted.
const view = { saver, photos, standing: first.standing, locked: false, cutOff: null, choices: { keepMine, keepSaved, enter } };
let lastEdit = { reply: null, time: 0 };
let closing;

function show() {
  const { phase, terms } = view.standing;
  const locked = phase === "closed" || (phase === "late" && saver.agreed !== terms);
  if (locked !== view.locked) {
    for (const reply of replies) reply.lock(locked);
    photos.lock(locked);
    view.cutOff = locked && Date.now() - lastEdit.time < STILL_TYPING ? lastEdit.reply : null;
    view.locked = locked;
  }
  sheet.classList.toggle("locked", locked);
  byId("go-late").hidden = phase !== "late" || !locked;
  showProgress(replies, view);
}

/** A box shows its draft, unless that can no longer be handed in. */
function fillBoxes() {
  show();
  for (const reply of replies) {
    const isLost = view.locked && saver.isStuck(reply.name);
    reply.text = (isLost ? null : saver.drafts.get(reply.name)?.text) ?? saver.saved[reply.name] ?? "";
  }
  updateReadings();
}

function keepMine(reply) {
  saver.insist(reply.name);
  reply.reveal();
}

function keepSaved(reply) {
  saver.discard(reply.name);
  fillBoxes();
  saver.send();
  reply.reveal();
}

function enter(reply, text) {
  saver.edit(reply.name, text);
  fillBoxes();
  reply.reveal();
}

/** Asks for agreement to lateness, if that would unlock the sheet. False if it is refused. */
function goLate() {
  const { phase, late_question, terms } = view.standing;
  if (phase !== "late" || saver.agreed === terms) return true;
  if (confirm(late_question)) saver.agreed = terms;
  fillBoxes();
  return saver.agreed === terms;
}

function adoptStanding(standing) {
  if (standing.at >= view.standing.at) {
    view.standing = standing;
    saver.ink = standing.ink;
    setHtml(byId("notice"), standing.notice);
    const left = standing.seconds_left === null ? Infinity : 1000 * standing.seconds_left;
    saver.deadline = Date.now() + left;
    clearTimeout(closing);
    // The deadline may have been extended, so the server is asked before anything is locked.
    if (left < 2 * REFRESH_EVERY) closing = setTimeout(refresh, left + 100);
  }
  fillBoxes();
}

function adopt(state, withAnswers) {
  if (state.version > saver.version) saver.version = state.version;
  for (const { name } of withAnswers ? replies : []) saver.learn(name, state.answers[name] ?? "");
  setHtml(byId("uploads"), state.uploads);
  photos.show(state.photos, state.standing.at);
  adoptStanding(state.standing);
}

/** Picks up what changed elsewhere: another tab, an upload, an extension, a release. */
async function refresh() {
  const wasQuiet = saver.watch();
  const latest = await get(`state${location.search}`).catch(() => null);
  if (!latest) return;
  if (latest.attempt === first.attempt && latest.disclosure === first.disclosure) return adopt(latest, wasQuiet());
  await saver.send();
  if ([...saver.drafts.keys()].every((field) => saver.isStuck(field))) {
    // Such drafts are kept by the browser, and are shown again on the new page.
    removeEventListener("beforeunload", warnOfDrafts);
    location.reload();
  }
}

function warnOfDrafts(event) {
  if ([...saver.drafts.keys()].some((field) => !(view.locked && saver.isStuck(field)))) event.preventDefault();
  if (photos.unsent || photos.hasCorrections) event.preventDefault();
  saver.send({ leaving: true });
}

saver.saved = { ...first.answers };
for (const reply of replies) {
  saver.restore(reply.name);
  reply.addEventListener("edit", () => {
    lastEdit = { reply, time: Date.now() };
    saver.edit(reply.name, reply.text);
  });
}
saver.addEventListener("change", show);
adopt(first, true);
sheet.inert = false;
saver.send();
offerUpload(saver, replies, refresh);

byId("go-late").onclick = goLate;
// Removing a remark takes the focus from its button, and must finish before the remarks are drawn again.
sheet.addEventListener("focusout", () => setTimeout(() => saver.send()));
setInterval(() => showStatus(view), 1000);
setInterval(() => document.hidden || refresh(), REFRESH_EVERY);
addEventListener("focus", refresh);
addEventListener("online", () => (saver.send(), refresh()));
addEventListener("pagehide", () => saver.send({ leaving: true }));
addEventListener("beforeunload", warnOfDrafts);
document.addEventListener("visibilitychange", () => (document.hidden ? saver.send({ leaving: true }) : refresh()));
