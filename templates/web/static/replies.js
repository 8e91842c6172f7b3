// Every kind of answer control as one thing with a text, and the line that shows how that text is read.

import { blocksControl } from "./blocks.js";
import { post } from "./http.js";
import { reachWideParts } from "./scrolling.js";

const READING_DELAY = 200;
const LONGEST_READ = 4_000;
const READINGS_AT_ONCE = 50;

function choiceControl(element, changed) {
  const inputs = [...element.querySelectorAll("input")];
  const clear = element.querySelector("[data-clear]");
  const read = () => inputs.filter((input) => input.checked).map((input) => input.value);
  function write(letters) {
    for (const input of inputs) input.checked = letters.includes(input.value);
    if (clear) clear.hidden = !letters.length;
  }
  element.addEventListener("change", () => {
    write(read());
    changed();
  });
  clear?.addEventListener("click", () => {
    write([]);
    inputs[0].focus();
    changed();
  });
  return { letters: inputs.map((input) => input.value), read, write };
}

/** A cell has room for only the box, its unit and its hint. What is said of the answer stays under the table. */
function moveToCell(element) {
  const cell = element.closest(".question").querySelector(`[data-cell="${element.dataset.answer}"]`);
  cell.replaceChildren(...element.querySelectorAll(":scope > :is(input, .unit, .hint)"));
  return cell;
}

/** Sends "edit" when the person changes it. */
export class Reply extends EventTarget {
  #text = "";

  constructor(element) {
    super();
    this.element = element;
    this.name = element.dataset.field;
    // What a person calls it, since `name` is the author's own.
    this.title = element.dataset.title;
    this.reading = element.querySelector(".reading");
    this.outcome = element.querySelector(".outcome");
    this.box = element.querySelector(":scope > input, :scope > textarea");
    // What holds the control.
    this.home = element.dataset.answer ? moveToCell(element) : element;
    this.#tint();
    // The text that the reading is of.
    this.read = "";
    if (this.box) {
      this.box.addEventListener("input", () => this.#edited(this.box.value));
    } else {
      const control = element.dataset.control === "order" ? blocksControl : choiceControl;
      this.control = control(element.firstElementChild, () => this.#edited(this.control.read().join(", ")));
    }
  }

  get text() {
    return this.#text;
  }

  set text(text) {
    if (text === this.#text) return;
    this.#text = text;
    if (this.box) {
      // A single line would otherwise run a PDF's lines together.
      this.box.value = this.box.rows ? text : text.replace(/[\r\n]+/g, " ");
      this.#fit();
    } else {
      const words = (text.toUpperCase().match(/[A-Z]+/g) ?? []).map((word) => [...word]);
      const known = words.filter((word) => word.every((letter) => this.control.letters.includes(letter)));
      this.control.write([...new Set(known.flat())]);
    }
  }

  /** Prose has no reading, and letters need one only if the control cannot show just what was written. */
  get needsReading() {
    if (!this.#text.trim()) return false;
    return this.box ? this.box.matches(".maths") : this.#text !== this.control.read().join(", ");
  }

  show(text, { html = "", unreadable = false } = {}) {
    this.read = text;
    // The server has escaped whatever was typed.
    this.reading.innerHTML = html;
    this.element.classList.toggle("unreadable", unreadable);
    this.box?.setAttribute("aria-invalid", unreadable);
  }

  showOutcome(html) {
    this.outcome.innerHTML = html;
    this.#tint();
  }

  lock(locked) {
    if (this.box) this.box.readOnly = locked;
    else this.element.firstElementChild.disabled = locked;
  }

  reveal() {
    this.home.scrollIntoView({ block: "center" });
    this.home.querySelector("input, textarea, button")?.focus({ preventScroll: true });
  }

  #edited(text) {
    this.#text = text;
    this.#fit();
    this.dispatchEvent(new Event("edit"));
  }

  /** A cell takes the colour of its verdict, which is too far away to be seen with it. */
  #tint() {
    if (this.home !== this.element) this.home.dataset.tone = this.outcome.querySelector(".verdict")?.classList[1] ?? "";
  }

  #fit() {
    const { box } = this;
    if (box?.rows && box.scrollHeight > box.clientHeight) box.style.height = `${box.scrollHeight + 4}px`;
  }
}

export function findReplies() {
  const replies = [...document.querySelectorAll(".reply")].map((element) => new Reply(element));
  reachWideParts();
  return replies;
}

/** Returns a function that brings every reading up to date. Edits do that by themselves. */
export function keepRead(replies, url, shown = () => {}) {
  let timer;
  let asking = false;

  async function update() {
    if (asking) return;
    for (const reply of replies) if (reply.read !== reply.text && !reply.needsReading) reply.show(reply.text);
    const stale = replies.filter((reply) => reply.read !== reply.text).slice(0, READINGS_AT_ONCE);
    if (!stale.length) return shown();
    const texts = stale.map((reply) => reply.text);
    const answers = Object.fromEntries(stale.map((reply) => [reply.name, reply.text.slice(0, LONGEST_READ)]));
    asking = true;
    const readings = await post(url, { answers }).catch(() => null);
    asking = false;
    // A reading of other text would mislead, so a failure shows none.
    stale.forEach((reply, i) => (readings ? reply.show(texts[i], readings[reply.name]) : reply.show(null)));
    reachWideParts();
    shown();
    soon(readings ? READING_DELAY : 20 * READING_DELAY);
  }

  function soon(delay) {
    clearTimeout(timer);
    timer = setTimeout(update, delay);
  }

  for (const reply of replies) reply.addEventListener("edit", () => soon(READING_DELAY));
  return update;
}
