// A screenful of crops. Only those that have been wholly in view for a moment can be accepted.


// A key that is struck twice must not accept the next screenful unread.
const GLANCE = 500;

const seen = new WeakSet();
const glances = new WeakMap();
const tiles = () => [...document.querySelectorAll("#crops .crop:not([hidden])")];
const boxOf = (tile) => tile.querySelector("input");
const typedIn = (tile) => boxOf(tile).value.trim();
const ready = () => tiles().filter((tile) => seen.has(tile) && typedIn(tile));
let watcher;

function note(entries) {
  for (const { target, intersectionRatio } of entries) {
    clearTimeout(glances.get(target));
    if (intersectionRatio < 0.98 || !target.querySelector("img").naturalWidth) continue;
    glances.set(target, setTimeout(() => document.hidden || (seen.add(target), tally()), GLANCE));
  }
}

function tally() {
  for (const tile of tiles()) {
    tile.dataset.means = typedIn(tile);
    tile.classList.toggle("changed", boxOf(tile).value !== boxOf(tile).defaultValue);
  }
  const words = document.getElementById("accepting");
  if (words) words.textContent = `Accept ${ready().length} ${ready().length === 1 ? "reading" : "readings"}`;
}

/** Drops the crops below the foot of the window, but never the first row or one that was typed in. */
function fit() {
  watcher?.disconnect();
  const all = [...document.querySelectorAll("#crops .crop")];
  for (const tile of all) tile.hidden = false;
  const stays = (tile) =>
    tile.offsetTop === all[0].offsetTop ||
    tile.matches(".changed, :focus-within") ||
    tile.getBoundingClientRect().bottom + scrollY <= innerHeight;
  for (const tile of all.slice(all.findLastIndex(stays) + 1)) tile.hidden = true;
  const bar = document.querySelector(".bar").offsetHeight;
  watcher = new IntersectionObserver(note, { threshold: [0, 0.98], rootMargin: `-${bar}px 0px 0px` });
  for (const tile of tiles()) watcher.observe(tile);
  tally();
}

async function show() {
  if (!document.getElementById("crops")) return;
  scrollTo(0, 0);
  await Promise.allSettled([...document.querySelectorAll("#crops img")].map((image) => image.decode()));
  fit();
  if (!tiles().some(typedIn)) enter(tiles()[0]);
}

function enter(tile) {
  if (!tile) return document.querySelector("main").focus({ preventScroll: true });
  boxOf(tile).focus();
  boxOf(tile).select();
}

const nextEmpty = (tile) => tiles().slice(tiles().indexOf(tile) + 1).find((each) => !typedIn(each));

/** What to post, or nothing if no crop has been seen yet. */
export function screenful() {
  const last = tiles().findLast((tile) => seen.has(tile));
  const crops = ready().map((tile) => ({ ...tile.dataset, text: typedIn(tile) }));
  return last && { crops, last: last.dataset.box };
}

document.addEventListener("keydown", (event) => {
  const tile = event.target.closest(".crop");
  if (!tile || event.isComposing) return;
  const column = tiles().filter((each) => each.offsetLeft === tile.offsetLeft);
  const moves = {
    Enter: nextEmpty(tile),
    ArrowDown: column[column.indexOf(tile) + 1] ?? tile,
    ArrowUp: column[column.indexOf(tile) - 1] ?? tile,
  };
  if (!Object.hasOwn(moves, event.key)) return;
  event.preventDefault();
  enter(moves[event.key]);
});

document.addEventListener("click", (event) => {
  const tile = event.target.closest(".crop");
  if (!tile) return;
  if (event.target.dataset.say) {
    boxOf(tile).value = event.target.dataset.say;
    tally();
    enter(null);
  } else if (event.target.closest("label")) {
    event.preventDefault();
    enter(tile);
  }
});

document.addEventListener("input", tally);
document.addEventListener("swapped", show);
for (const change of ["resize", "visibilitychange"]) addEventListener(change, () => tiles().length && fit());
show();
