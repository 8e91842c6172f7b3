// Every form posts JSON, and the page that follows is swapped in. `data-key` gives an element its key.

import { screenful } from "./desk-crops.js";
import { arrive, dropDraft, stepBack } from "./desk-memory.js";
import { main, say, swap } from "./desk-pages.js";
import "./desk-piles.js";
import { giveAll, takesAsNumber } from "./desk-scores.js";
import "./desk-search.js";
import "./desk-whole.js";
import { post } from "./http.js";

const CATCH_UP_EVERY = 1_500;
const LISTS = ["points", "wordings", "values"];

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

/** The server tries the change and takes it back, to say what it would do. */
async function agrees(url, values) {
  const trial = new URL(url, location.href);
  trial.searchParams.set("forecast", "");
  return confirm((await post(trial, values)).ask);
}

async function change(form, url, values) {
  try {
    if ("forecast" in form.dataset && !(await agrees(url, values))) return;
    const reply = await post(url, values);
    dropDraft(form);
    // A retyped answer has a new address, which takes the place of its old one.
    if (form.matches(".retype")) stepBack();
    await swap(reply.go ?? location.href);
    say(reply.said, reply.warns ? "bad" : "");
  } catch (failure) {
    if (failure.status === 409) await swap(location.href);
    say(`${failure.message} ${advice(failure, form, values)}`, "bad");
  }
}

function advice(failure, form, values) {
  if (failure.status === 0) return "This may not have been saved. It is safe to send it again.";
  if (failure.status !== 409 || !form.dataset.draft) return "";
  if (main.querySelector(`[data-draft="${form.dataset.draft}"]`)) return "It is still in the form: save again to use it.";
  return values.note ? `Your comment was “${values.note}”.` : "";
}

/** Replaces a page that was sent before the class was marked, unless someone is using it. */
async function catchUp() {
  const banner = main.querySelector("[data-behind]");
  const isIdle = () => banner.isConnected && !main.querySelector(":is(input, select):focus");
  if (banner) await swap(location.href, (page) => page && !page.querySelector("[data-behind]") && isIdle());
  setTimeout(catchUp, CATCH_UP_EVERY);
}

let lastPending = "";

function showNextPending() {
  const answers = [...main.querySelectorAll(".verdict")];
  const later = answers.slice(answers.findIndex(({ id }) => id === lastPending) + 1);
  const next = [...later, ...answers].find((answer) => "pending" in answer.dataset);
  lastPending = next.id;
  next.closest("details").open = true;
  next.querySelector("details").open = true;
  next.scrollIntoView({ block: "center" });
  next.focus({ preventScroll: true });
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
  const data = new FormData(form, event.submitter);
  const url = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const lists = LISTS.map((name) => [name, data.getAll(name)]);
  const values = form.id === "crops" ? screenful() : Object.fromEntries([...data, ...lists]);
  if (!values) return;
  alone(async () => {
    await change(form, url, values);
    document.getElementById(form.dataset.then)?.focus();
  });
});

document.addEventListener("click", (event) => {
  const control = event.target.closest("a, button");
  if (!control) return;
  if ("swap" in control.dataset) {
    event.preventDefault();
    alone(() => swap(("back" in control.dataset && stepBack()) || control.href));
  } else if ("give" in control.dataset) {
    giveAll(control.form, control.dataset.give === "all");
    // Otherwise Enter would press this button again.
    control.form.querySelector(".primary").focus({ preventScroll: true });
  } else if ("nextPending" in control.dataset) {
    showNextPending();
  } else if ("copy" in control.dataset) {
    control.form.querySelector("[readonly]").select();
    // The newer clipboard interface exists only over HTTPS.
    if (document.execCommand("copy")) say("Copied.");
  }
});

document.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const typing = "input:not([type=checkbox]), select, textarea";
  // A mark has no letters, so in its box they are still keys.
  const leavesMark = event.target.matches("#marking .score") && /^\p{L}$/u.test(event.key);
  if (event.target.matches(typing) && !leavesMark) {
    if (event.key === "Escape") main.focus({ preventScroll: true });
    // A key that is held down must not send the form that comes next.
    if (event.key === "Enter" && event.repeat && event.target.matches("input")) event.preventDefault();
    return;
  }
  if (event.key === "Enter" && event.target.matches("a, button, summary")) return;
  const isIgnored = event.repeat || main.hasAttribute("aria-busy");
  if (!isIgnored && takesAsNumber(event.key)) return event.preventDefault();
  const keyed = [...document.querySelectorAll("[data-key]")];
  const control = keyed.find(({ dataset }) => dataset.key.toLowerCase() === event.key.toLowerCase());
  if (!control) return;
  event.preventDefault();
  if (isIgnored) return;
  if (control.matches(typing)) {
    control.focus();
    control.select();
  } else {
    control.click();
    // Otherwise Enter would press whichever button the mouse last did.
    if (document.activeElement.matches("a, button, summary")) main.focus({ preventScroll: true });
  }
});

arrive();
setTimeout(catchUp, CATCH_UP_EVERY);
