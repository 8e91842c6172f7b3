// Every form posts JSON, and the page that follows is swapped in. `data-key` gives an element its key.

import { post } from "./http.js";
import { reachWideParts } from "./scrolling.js";

const TOAST_TIME = 8_000;
const CATCH_UP_EVERY = 1_500;

const main = document.querySelector("main");
const [said, undo] = ["said", "undo"].map((id) => document.getElementById(id));
let fading;

function say(words, tone = "") {
  said.textContent = words;
  said.parentNode.className = `toast ${tone}`;
  clearTimeout(fading);
  if (!tone && undo.hidden) fading = setTimeout(() => (said.textContent = ""), TOAST_TIME);
}

/** `wanted` may turn down the page once it has arrived. */
async function swap(url, wanted = () => true) {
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
  reachWideParts();
  main.focus({ preventScroll: true });
}

/** Keys are ignored meanwhile, so that none lands on an answer that nobody has read yet. */
async function alone(work) {
  if (main.hasAttribute("aria-busy")) return;
  main.setAttribute("aria-busy", "true");
  try {
    await work();
  } finally {
    main.removeAttribute("aria-busy");
  }
}

async function change(url, values) {
  try {
    const reply = await post(url, values);
    await swap(reply.go ?? location.href);
    Object.assign(undo, { hidden: !reply.undo, value: reply.undo });
    say(reply.said);
  } catch (failure) {
    if (failure.status === 409) await swap(location.href);
    undo.hidden = true;
    say(failure.message, "bad");
  }
}

/** Replaces a page that was sent before the class was marked, unless someone is using it. */
async function catchUp() {
  const banner = main.querySelector("[data-behind]");
  const isIdle = () => banner.isConnected && !main.querySelector(":is(input, select):focus, details[open]");
  if (banner) await swap(location.href, (page) => page && !page.querySelector("[data-behind]") && isIdle());
  setTimeout(catchUp, CATCH_UP_EVERY);
}
setTimeout(catchUp, CATCH_UP_EVERY);

function setScore(form) {
  const points = [...form.querySelectorAll("[name=points]:checked")];
  const sum = points.reduce((total, point) => total + Number(point.dataset.marks), 0);
  form.elements.score.value = Math.min(Number(sum.toFixed(6)), form.dataset.available);
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
  const data = new FormData(form, event.submitter);
  const url = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  alone(async () => {
    await change(url, { ...Object.fromEntries(data), points: data.getAll("points") });
    document.getElementById(form.dataset.then)?.focus();
  });
});

document.addEventListener("click", (event) => {
  const control = event.target.closest("a, button");
  if (!control) return;
  if (control === undo) {
    alone(() => change(undo.value, {}));
  } else if ("swap" in control.dataset) {
    event.preventDefault();
    alone(() => swap(control.href));
  } else if ("give" in control.dataset) {
    const all = control.dataset.give === "all";
    for (const point of control.form.querySelectorAll("[name=points]")) point.checked = all;
    control.form.elements.score.value = all ? control.form.dataset.available : 0;
  } else if ("copy" in control.dataset) {
    control.form.querySelector("[readonly]").select();
    // The newer clipboard interface exists only over HTTPS.
    if (document.execCommand("copy")) say("Copied.");
  }
});

document.addEventListener("input", ({ target }) => {
  if (target.name === "points") setScore(target.form);
  if (target.id !== "filter") return;
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const wanted = plain(target.value.trim());
  for (const row of document.querySelectorAll("#class tbody tr")) row.hidden = !plain(row.textContent).includes(wanted);
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const typing = "input:not([type=checkbox]), select, textarea";
  if (event.target.matches(typing)) return event.key === "Escape" ? main.focus({ preventScroll: true }) : undefined;
  if (event.key === "Enter" && event.target.matches("a, button, summary")) return;
  const keyed = [...document.querySelectorAll("[data-key]:not([hidden])")];
  const control = keyed.find(({ dataset }) => dataset.key.toLowerCase() === event.key.toLowerCase());
  if (!control) return;
  event.preventDefault();
  if (event.repeat || main.hasAttribute("aria-busy")) return;
  if (control.matches(typing)) {
    control.focus();
    control.select();
  } else {
    control.click();
    // Otherwise Enter would press whichever button the mouse last did.
    if (document.activeElement.matches("a, button")) main.focus({ preventScroll: true });
  }
});
