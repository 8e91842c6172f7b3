// Handing in photos, and saying what is written in them.

import { byId, make, setHtml } from "./elements.js";
import { post, postBytes } from "./http.js";
import { keepRead, Reply } from "./replies.js";
import { gettext } from "./wording.js";

const RETRY_AFTER = 4_000;
const TRIES = 75;
const BUSY = [429, 503];

const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));
const isCorrected = ({ text, element }) => text !== element.dataset.shown;

export class Photos {
  // By page number: its element, and a Reply for each reading that can be corrected.
  #pages = new Map();
  // By field: the element that holds its attached pictures.
  #pictures = new Map();
  // Files go one at a time, in the order in which they were chosen.
  #queue = Promise.resolve();
  #locked = false;
  #at = "";
  unsent = 0;

  /** `goLate` asks for agreement to lateness if that is wanted, and says whether to go on. */
  constructor({ saver, replies, refresh, changed, goLate, enter }) {
    Object.assign(this, { saver, replies, refresh, changed, goLate, enter });
    this.canTake = Boolean(byId("add-photos"));
    if (this.canTake) this.#offer(byId("add-photos"), byId("photo-news"), "");
  }

  get hasCorrections() {
    return !this.#locked && [...this.#pages.values()].some(({ readings }) => readings.some(isCorrected));
  }

  shows(field) {
    return Boolean(byId("photo-pages").querySelector(`[data-about="${CSS.escape(field)}"]`));
  }

  /** A state that was overtaken on its way is ignored. */
  show({ pages, lacking, pictures }, at) {
    if (at < this.#at) return;
    this.#at = at;
    setHtml(byId("lacking"), lacking);
    for (const [number, { element }] of this.#pages) {
      if (number in pages) continue;
      element.remove();
      this.#pages.delete(number);
    }
    for (const [number, html] of Object.entries(pages)) this.#showPage(number, html);
    for (const [field, html] of Object.entries(pictures)) setHtml(this.#picturesOf(field), html);
    this.lock(this.#locked);
  }

  lock(locked) {
    this.#locked = locked;
    for (const { readings } of this.#pages.values()) for (const reading of readings) reading.lock(locked);
    for (const button of byId("photo-pages").querySelectorAll("button")) button.hidden = locked;
  }

  #showPage(number, html) {
    if (!this.#pages.has(number)) {
      const later = [...this.#pages.keys()].filter((other) => Number(other) > Number(number));
      const element = make("div", { onclick: ({ target }) => this.#pressed(number, target) });
      byId("photo-pages").insertBefore(element, this.#pages.get(String(Math.min(...later)))?.element ?? null);
      this.#pages.set(number, { element, readings: [] });
    }
    const page = this.#pages.get(number);
    const corrections = new Map(page.readings.filter(isCorrected).map(({ element, text }) => [element.dataset.box, text]));
    if (!setHtml(page.element, html)) return;
    page.readings = [...page.element.querySelectorAll("[data-box]")].map((element) => new Reply(element));
    for (const reading of page.readings) {
      const { about, box, shown } = reading.element.dataset;
      reading.name = about;
      reading.text = corrections.get(box) ?? shown;
      reading.addEventListener("edit", this.changed);
    }
    if (page.readings.some(isCorrected)) page.element.firstElementChild.open = true;
    keepRead(page.readings, `read?attempt=${this.saver.attempt}`)();
  }

  #pressed(number, button) {
    if (button.dataset.use) this.enter(this.#reply(button.dataset.use), button.value);
    if ("confirm" in button.dataset) this.#confirm(number);
  }

  async #confirm(number) {
    const page = this.#pages.get(number);
    // Ink that was not read, and for which nothing was typed, is left to a marker: it is not a blank.
    const said = page.readings.filter((reading) => reading.text.trim() || isCorrected(reading));
    const word = ({ name, text, element }) => [name, { box: Number(element.dataset.box), text, over: element.dataset.shown }];
    const { attempt, agreed } = this.saver;
    const sent = new Map(said.map((reading) => [reading, reading.text]));
    const receipt = await post("photos/confirm", { attempt, agreed, fields: Object.fromEntries(said.map(word)) }).catch((failure) => ({ failure }));
    if (!receipt.failure) for (const [{ element }, text] of sent) element.dataset.shown = text;
    await this.refresh();
    let [tone, words] = ["good", said.length ? gettext("Page {page} is confirmed.", { page: number }) : gettext("There was nothing to confirm.")];
    if (receipt.failure) [tone, words] = ["bad", gettext("Not confirmed. {cause}", { cause: receipt.failure.message })];
    else if (receipt.held.length) [tone, words] = ["part", gettext("Your corrections arrived late, and count only if your instructor approves.")];
    page.element.querySelector(":scope > .banner")?.remove();
    const news = make("p", { className: `banner ${tone}`, role: "status", tabIndex: -1 }, words);
    page.element.append(news);
    news.focus();
  }

  #reply(field) {
    return this.replies.find(({ name }) => name === field);
  }

  #picturesOf(field) {
    if (this.#pictures.has(field)) return this.#pictures.get(field);
    const reply = this.#reply(field);
    const [list, news] = [make("div", { className: "pictures" }), make("div", { role: "status" })];
    const holder = make("div", { className: "attaching" }, list, news);
    if (this.canTake) {
      const button = make("button", { type: "button", ariaLabel: gettext("Attach a picture to {box}", { box: reply.title }) }, gettext("Attach a picture"));
      holder.append(button);
      this.#offer(button, news, field);
    }
    list.onclick = ({ target }) => target.dataset.remove && this.#remove(target.dataset.remove, news);
    reply.outcome.before(holder);
    this.#pictures.set(field, list);
    return list;
  }

  async #remove(scan, news) {
    if (!confirm(gettext("Remove this picture? It will no longer count."))) return;
    const { failure } = await post(`photos/${scan}/remove?attempt=${this.saver.attempt}`, {}).catch((failure) => ({ failure }));
    await this.refresh();
    news.replaceChildren(make("p", { className: failure ? "banner bad" : "banner" }, failure?.message ?? gettext("The picture is removed.")));
  }

  #offer(button, news, field) {
    const chooser = make("input", { type: "file", accept: "image/*,.heic,application/pdf", multiple: true, hidden: true });
    button.after(chooser);
    const choose = () => {
      if (this.goLate()) chooser.click();
    };
    button.onclick = choose;
    chooser.onchange = () => {
      if (!this.unsent) news.replaceChildren();
      const files = [...chooser.files];
      chooser.value = "";
      for (const [index, file] of files.entries()) {
        const name = files.length > 1 ? gettext("Photo {number}:", { number: index + 1 }) + " " : "";
        const line = news.appendChild(make("p", { className: "banner" }, name + gettext("Sending…")));
        this.unsent += 1;
        this.#queue = this.#queue.then(() => this.#handIn(file, field, line, name, choose));
      }
      this.changed();
    };
  }

  async #handIn(file, field, line, name, choose) {
    const refused = (failure) => [{ tone: "bad", words: gettext("Not handed in. {cause}", { cause: failure.message }) }];
    const told = await this.#send(file, field, () => (line.textContent = name + gettext("Waiting for its turn. Keep this page open."))).catch(refused);
    await this.refresh();
    this.unsent -= 1;
    this.changed();
    const lines = told.map(({ tone, html = "", words = "" }, index) => {
      const place = told.length > 1 ? gettext("Side {number} of the file:", { number: index + 1 }) + " " : "";
      const said = make("p", { className: `banner ${tone}` }, name, place, words, make("span", { innerHTML: html }));
      if (tone === "bad") said.append(" ", make("button", { type: "button", className: "link", onclick: choose }, gettext("Take it again")));
      return said;
    });
    line.replaceWith(...lines);
  }

  async #send(file, field, waiting) {
    const limit = Number(byId("photos").dataset.bytes);
    if (file.size > limit) throw new Error(gettext("A photo may be up to {size} MB.", { size: limit / 1e6 }));
    // What is typed must be there first, or the photo could not give way to it.
    await this.saver.send();
    const { attempt, agreed } = this.saver;
    for (let tries = 1; ; tries++) {
      try {
        return await postBytes(`photos?${new URLSearchParams({ attempt, agreed, field })}`, file);
      } catch (failure) {
        if (!BUSY.includes(failure.status) || tries === TRIES) throw failure;
        waiting();
        await pause(RETRY_AFTER);
      }
    }
  }
}
