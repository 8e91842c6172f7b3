import { get } from "./http.js";
import { showProgress } from "./progress.js";
import { findReplies, keepRead } from "./replies.js";
import { Saver } from "./saving.js";
import { Kept } from "./storage.js";
import { offerUpload } from "./upload.js";

const REFRESH_EVERY = 60_000;

const byId = (id) => document.getElementById(id);
const sheet = byId("answers");
const first = JSON.parse(byId("state").textContent);
const replies = findReplies();
const saver = new Saver({
  attempt: first.attempt,
  kept: new Kept("localStorage", sheet.dataset.storage),
  longest: Number(sheet.dataset.characters),
  onNews: () => setTimeout(refresh),
});
const updateReadings = keepRead(replies, sheet.dataset.read, show);
let state = first;
let closing;

function isLocked() {
  return state.phase === "closed" || (state.phase === "late" && !saver.acceptsPenalty);
}

function show() {
  const locked = isLocked();
  if (locked !== sheet.classList.contains("locked")) for (const reply of replies) reply.lock(locked);
  sheet.classList.toggle("locked", locked);
  byId("go-late").hidden = state.phase !== "late" || saver.acceptsPenalty;
  showProgress(replies, saver, state.held, choose);
}

function choose(reply, text) {
  reply.text = text ?? reply.text;
  saver.resolve(reply.name, reply.text);
  reply.reveal();
  updateReadings();
}

function adopt(latest, withAnswers) {
  if (latest === first || latest.notice !== state.notice) byId("notice").innerHTML = latest.notice;
  state = latest;
  if (state.version > saver.version) saver.version = state.version;
  for (const reply of withAnswers ? replies : []) {
    if (!saver.drafts.has(reply.name)) reply.text = saver.saved[reply.name] = state.answers[reply.name] ?? "";
  }
  const left = state.seconds_left === null ? Infinity : 1000 * state.seconds_left;
  saver.deadline = Date.now() + left;
  clearTimeout(closing);
  // The deadline may have been extended, so the server is asked before anything is locked.
  if (left < 2 * REFRESH_EVERY) closing = setTimeout(refresh, left + 100);
  show();
  // Nothing can be chosen on a locked sheet, so the draft goes to the instructor.
  if (isLocked()) for (const field of [...saver.conflicts.keys()]) saver.resolve(field, saver.drafts.get(field).text);
  updateReadings();
}

/** Picks up what changed elsewhere: another tab, an upload, an extension, a release. */
async function refresh() {
  const wasQuiet = saver.watch();
  const latest = await get("state").catch(() => null);
  if (!latest) return;
  if (latest.attempt === first.attempt && latest.disclosure === first.disclosure) return adopt(latest, wasQuiet());
  await saver.send();
  if (!saver.drafts.size) location.reload();
}

saver.saved = { ...first.answers };
for (const reply of replies) {
  reply.text = saver.restore(reply.name) ?? "";
  reply.addEventListener("edit", () => saver.edit(reply.name, reply.text));
}
saver.addEventListener("change", show);
adopt(first, true);
sheet.inert = false;
saver.send();
offerUpload(saver, refresh);

byId("go-late").onclick = () => {
  saver.acceptsPenalty = confirm("Any change now makes the whole sheet late. Go on?");
  show();
};
sheet.addEventListener("focusout", () => saver.send());
setInterval(() => document.hidden || refresh(), REFRESH_EVERY);
addEventListener("focus", refresh);
addEventListener("online", () => saver.send());
addEventListener("pagehide", () => saver.send({ leaving: true }));
addEventListener("beforeunload", (event) => {
  if (saver.drafts.size) event.preventDefault();
  saver.send({ leaving: true });
});
document.addEventListener("visibilitychange", () => (document.hidden ? saver.send({ leaving: true }) : refresh()));
