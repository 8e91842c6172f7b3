// Showing the next page in place of this one, and saying what was done.

import { arrive } from "./desk-memory.js";
import { reachWideParts } from "./scrolling.js";

const TOAST_TIME = 8_000;

export const main = document.querySelector("main");
const said = document.getElementById("said");
let fading;

export function say(words, tone = "") {
  said.textContent = words;
  said.parentNode.className = `toast ${tone}`;
  clearTimeout(fading);
  if (!tone) fading = setTimeout(() => (said.textContent = ""), TOAST_TIME);
}

/** `wanted` may turn down the page once it has arrived. */
export async function swap(url, wanted = () => true) {
  const response = await fetch(url).catch(() => null);
  if (!response?.ok) return wanted() && location.assign(url);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!wanted(page)) return;
  const stays = response.url === location.href.split("#")[0];
  const open = [...main.querySelectorAll("details[id][open]")].map(({ id }) => id);
  const content = page.querySelector("main");
  main.className = content.className;
  main.replaceChildren(...content.childNodes, ...page.querySelectorAll("body > svg.glyphs"));
  document.title = page.title;
  history.replaceState(null, "", response.url);
  for (const id of stays ? open : []) document.getElementById(id)?.setAttribute("open", "");
  if (!stays) scrollTo(0, 0);
  arrive();
  reachWideParts();
  main.focus({ preventScroll: true });
  document.dispatchEvent(new Event("swapped"));
}
