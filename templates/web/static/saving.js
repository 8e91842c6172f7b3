// An edit is a draft, kept by the browser, until the server says that it is on disk.

import { post } from "./http.js";

const PAUSE = 700;
const LONGEST_WAIT = 4_000;
const LONGEST_RETRY = 10_000;
const REQUEST_CHARACTERS = 100_000;

/** Sends "change" whenever what is saved, or the trouble with saving, may have changed. */
export class Saver extends EventTarget {
  // By field: the text known to count, and {text, over, since, rival} not yet saved.
  // A draft's rival was saved from somewhere else. Such a draft is never sent until the student chooses it.
  saved = {};
  drafts = new Map();
  // By field: the server's name for an answer on paper that this page has shown.
  ink = {};
  // Of the sheet, as last heard from the server.
  version = "";
  failure = null;
  // Whether drafts would survive a reload.
  keeping = true;
  // The terms on which the student has agreed to hand in late.
  agreed = "";
  // When the sheet closes, by this computer's clock.
  deadline = Infinity;

  #tab = crypto.getRandomValues(new Uint32Array(3)).join("-");
  // The pages whose drafts were there when this one opened.
  #earlier = new Set();
  #sequence = 0;
  #sending = null;
  #timer = null;
  #since = Infinity;
  #failures = 0;

  constructor({ attempt, kept, longest, onReceipt }) {
    super();
    Object.assign(this, { attempt, kept, longest, onReceipt });
  }

  /** The fields whose draft waits for the student to choose. */
  get conflicts() {
    return [...this.drafts.keys()].filter((field) => this.rivalOf(field) !== undefined);
  }

  rivalOf(field) {
    return this.drafts.get(field)?.rival;
  }

  /** Takes up what earlier pages left unsaved. */
  restore(field) {
    for (const { tab } of this.#stored(field)) this.#earlier.add(tab);
    this.#takeUpNext(field);
  }

  /** Notes what the server holds. A conflict is with that text, and is over if the two now agree. */
  learn(field, text) {
    const draft = this.drafts.get(field);
    if (draft && draft.rival === undefined) return;
    this.saved[field] = text;
    if (!draft) return;
    if (draft.text === text) this.discard(field);
    else if (draft.rival !== text) this.#keep(field, { ...draft, rival: text });
  }

  edit(field, text) {
    const { over = this.#seen(field, this.saved[field]), rival } = this.drafts.get(field) ?? {};
    this.#keep(field, { text, over, rival });
    const now = Date.now();
    this.#since = Math.min(this.#since, now);
    if (!this.failure) this.#after(Math.min(PAUSE, this.#since + LONGEST_WAIT - now, this.deadline - now));
    this.#changed();
  }

  /** Ends a conflict in favour of this page's text. */
  insist(field) {
    const { text, rival } = this.drafts.get(field);
    this.#keep(field, { text, over: this.#seen(field, rival) });
    this.send();
  }

  discard(field) {
    const { text } = this.drafts.get(field);
    this.drafts.delete(field);
    this.#store(field, (other) => other.text !== text);
    this.#takeUpNext(field);
  }

  isTooLong(field) {
    return this.drafts.get(field)?.text.length > this.longest;
  }

  /** Whether the field has a draft that will not be sent until the student does something. */
  isStuck(field) {
    return this.rivalOf(field) !== undefined || this.isTooLong(field);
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

  /** What an edit made now may replace. */
  #seen(field, text = "") {
    return field in this.ink ? [text, this.ink[field]] : [text];
  }

  #changes() {
    const changes = {};
    let size = 0;
    for (const [field, { text, over, since }] of this.drafts) {
      if (this.isStuck(field) || size > REQUEST_CHARACTERS) continue;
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
    const save = { attempt: this.attempt, tab: this.#tab, sequence, agreed: this.agreed, changes };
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

  #receive(changes, receipt) {
    const { saved, held, conflicts, replaced, version } = receipt;
    if (version > this.version) this.version = version;
    for (const field of saved) this.saved[field] = changes[field].text;
    Object.assign(this.saved, conflicts, replaced);
    for (const field of [...saved, ...held, ...Object.keys(replaced)]) {
      const { text } = this.drafts.get(field);
      if (text === changes[field].text) this.discard(field);
      else this.#keep(field, { text, over: [this.saved[field] ?? ""] });
    }
    for (const [field, rival] of Object.entries(conflicts)) this.#keep(field, { ...this.drafts.get(field), rival });
    this.onReceipt(receipt);
  }

  /** Drafts from several pages go one at a time, so that a second meets the first as a conflict. */
  #takeUpNext(field) {
    const draft = this.#stored(field).find(({ tab }) => this.#earlier.has(tab));
    if (!draft) return;
    this.#store(field, ({ tab }) => tab !== draft.tab);
    this.#keep(field, draft);
  }

  #keep(field, draft) {
    this.drafts.set(field, draft);
    this.keeping = this.#store(field, () => true, { ...draft, tab: this.#tab });
  }

  /** The browser keeps a draft of each field for each page, oldest first. */
  #stored(field) {
    return [this.kept.get(field) ?? []].flat();
  }

  #store(field, stays, ...own) {
    const drafts = this.#stored(field).filter((other) => other.tab === this.#tab || stays(other));
    // This page's draft keeps its place, or each try at sending would make it the newest.
    const place = drafts.findIndex(({ tab }) => tab === this.#tab);
    drafts.splice(place < 0 ? drafts.length : place, 1, ...own);
    return this.kept.set(field, drafts.length ? drafts : null);
  }

  #after(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.send(), delay);
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
