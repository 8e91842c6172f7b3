// Sending a pile of scans in pieces, and following the server as it reads them.

import { say, swap } from "./desk-pages.js";
import { byId } from "./elements.js";
import { get, post, postBytes } from "./http.js";

const ASK_EVERY = 1_000;
const TRIES = 5;

const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));
let isSending = false;

function showProgress(words, share) {
  const banner = byId("working");
  if (!banner) return;
  banner.hidden = false;
  banner.querySelector("span").textContent = words;
  banner.querySelector("progress").value = share;
}

/** A dropped connection, or the limit on requests, should not cost a whole pile. */
async function patiently(request) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await request();
    } catch (failure) {
      if (attempt === TRIES || ![0, 429].includes(failure.status)) throw failure;
      await pause(attempt * ASK_EVERY);
    }
  }
}

async function send(files, { begin, piece, most }) {
  const total = files.reduce((sum, { size }) => sum + size, 0);
  if (total > Number(most)) throw new Error(`One upload may hold up to ${most / 1e9} GB. Send it in parts.`);
  const { address } = await post(begin, {});
  let sent = 0;
  for (const [place, file] of files.entries()) {
    for (let offset = 0; !offset || offset < file.size; offset += Number(piece)) {
      showProgress(`Sending ${file.name}. Keep this page open.`, sent / (total || 1));
      const bytes = file.slice(offset, offset + Number(piece));
      await patiently(() => postBytes(`${address}?${new URLSearchParams({ place, name: file.name, offset })}`, bytes));
      sent += bytes.size;
    }
  }
  await patiently(() => post(`${address}/read`, {}));
}

async function follow() {
  const banner = byId("working");
  if (banner?.hasAttribute("data-reading") && !isSending) {
    const piles = await get(banner.dataset.progress).catch(() => null);
    if (piles?.length) showProgress(`${piles[0].stage}… You can leave this page.`, piles[0].share);
    else if (piles) await swap(location.href, () => !document.querySelector("main input[type=text]:focus, dialog[open]"));
  }
  setTimeout(follow, ASK_EVERY);
}

document.addEventListener("click", ({ target }) => target.id === "choose-scans" && !isSending && byId("pile").click());

document.addEventListener("change", async ({ target }) => {
  if (target.id !== "pile" || !target.files.length) return;
  isSending = true;
  await send([...target.files], target.dataset).catch((failure) => say(failure.message, "bad"));
  isSending = false;
  await swap(location.href);
});

addEventListener("beforeunload", (event) => isSending && event.preventDefault());
follow();
