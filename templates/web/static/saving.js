// An edit is a draft, kept by the browser, until the server says that it is on disk.

import { post } from "./http.js";

const PAUSE = 700;
const LONGEST_WAIT = 4_000;
const LONGEST_RETRY = 10_000;
const REQUEST_CHARACTERS = 100_000;

/** Sends "change" whenever what is saved, or the trouble with saving, may have changed. */
export class Saver extends EventTarget {
  // By field: the text known to count; {text, over, since} not yet saved; the text put there from somewhere else.
  saved = {};
  drafts = new Map();
  conflicts = new Map();
  // Of the sheet, as last heard from the server.
  version = "";
  failure = null;
  // Whether drafts would survive a reload.
  keeping = true;
  acceptsPenalty = false;
  // When the sheet closes, by this computer's clock.
  deadline = Infinity;

  #tab = crypto.getRandomValues(new Uint32Array(3)).join("-");
  #sequence = 0;
  #sending = null;
  #timer = null;
  #since = Infinity;
  #failures = 0;

  constructor({ attempt, kept, longest, onNews }) {
    super();
    Object.assign(this, { attempt, kept, longest, onNews });
  }

  /** Takes up what an earlier page left unsaved. */
  restore(field) {
    const draft = this.kept.get(field);
    if (draft) this.drafts.set(field, draft);
    return draft?.text;
  }

  edit(field, text) {
    this.#keep(field, { text, over: this.drafts.get(field)?.over ?? [this.saved[field] ?? ""] });
    const now = Date.now();
    this.#since = Math.min(this.#since, now);
    if (!this.failure) this.#after(Math.min(PAUSE, this.#since + LONGEST_WAIT - now, this.deadline - now));
    this.#changed();
  }

  /** Ends a conflict in favour of this text. */
  resolve(field, text) {
    this.saved[field] = this.conflicts.get(field);
    this.conflicts.delete(field);
    this.#keep(field, { text, over: [this.saved[field]] });
    this.send();
  }

  isTooLong(field) {
    return this.drafts.get(field)?.text.length > this.longest;
  }

  /** Returns a test of whether anything has been under way since, which would make the server's state old. */
  watch() {
    const [sequence, idle] = [this.#sequence, !this.#sending];
    return () => idle && sequence === this.#sequence;
  }

  /** One request at a time, unless the page is going away. The server ignores one that was overtaken. */
  send({ leaving = false } = {}) {
    if (this.#sending && !leaving) return this.#sending;
    clearTimeout(this.#timer);
    this.#since = Infinity;
    const changes = this.#changes();
    if (Object.keys(changes).length) this.#sending = this.#request(changes, ++this.#sequence, leaving);
    this.#changed();
    return this.#sending;
  }

  #changes() {
    const changes = {};
    let size = 0;
    for (const [field, { text, over, since }] of this.drafts) {
      if (this.conflicts.has(field) || this.isTooLong(field) || size > REQUEST_CHARACTERS) continue;
      changes[field] = { text, over, since };
      size += text.length + over.join().length;
      // If the reply is lost, the server may hold any text that was sent. The first and last are likeliest.
      const sent = [...new Set([...over, text])];
      // A text that was gone back to may be in the history from its first time, which would prove nothing.
      const first = since ?? (over.includes(text) ? undefined : this.version);
      this.#keep(field, { text, over: [...sent.slice(0, 4), ...sent.slice(4).slice(-4)], since: first });
    }
    return changes;
  }

  async #request(changes, sequence, leaving) {
    const save = { attempt: this.attempt, tab: this.#tab, sequence, accepts_penalty: this.acceptsPenalty, changes };
    const receipt = await post("save", save, { leaving }).catch((failure) => ({ failure }));
    if (sequence !== this.#sequence) return;
    this.#sending = null;
    this.failure = receipt.failure ?? null;
    if (this.failure) {
      this.#after(Math.min(500 * 2 ** this.#failures++, LONGEST_RETRY) * (0.75 + Math.random() / 2));
    } else {
      this.#failures = 0;
      this.#receive(changes, receipt);
      this.#after(Date.now() + PAUSE > this.deadline ? 100 : PAUSE);
    }
    this.#changed();
  }

  #receive(changes, { saved, held, conflicts, replaced, version }) {
    if (version > this.version) this.version = version;
    for (const field of saved) this.saved[field] = changes[field].text;
    for (const field of [...saved, ...held, ...Object.keys(replaced)]) {
      const { text } = this.drafts.get(field);
      if (text !== changes[field].text) {
        this.#keep(field, { text, over: [this.saved[field] ?? ""] });
        continue;
      }
      this.drafts.delete(field);
      // Another tab's draft may be there by now.
      if (this.kept.get(field)?.text === text) this.kept.set(field, null);
    }
    for (const [field, text] of Object.entries(conflicts)) this.conflicts.set(field, text);
    if (held.length || Object.keys(replaced).length) this.onNews();
  }

  #keep(field, draft) {
    this.drafts.set(field, draft);
    this.keeping = this.kept.set(field, draft);
  }

  #after(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.send(), delay);
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
