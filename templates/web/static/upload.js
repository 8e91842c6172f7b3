// Handing in a file.

import { byId, make } from "./elements.js";
import { postPdf } from "./http.js";
import { gettext, ngettext } from "./wording.js";

/** Resolves to "pdf", "saved", or "" for neither. */
function askWhichToKeep({ conflicts, offered }, titleOf) {
  const dialog = byId("clashes");
  const cells = (field) => [titleOf(field), conflicts[field], offered[field]].map((text) => make("td", {}, text));
  dialog.querySelector("tbody").replaceChildren(...Object.keys(conflicts).map((field) => make("tr", {}, ...cells(field))));
  for (const button of dialog.querySelectorAll("button")) button.onclick = () => dialog.close(button.value);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}

async function upload(file, saver, titleOf) {
  const limit = Number(byId("answers").dataset.bytes);
  if (file.size > limit) throw new Error(gettext("A PDF may be up to {size} MB.", { size: limit / 1e6 }));
  const send = (keep) => postPdf(`upload?${new URLSearchParams({ attempt: saver.attempt, agreed: saver.agreed, keep })}`, file);
  await saver.send();
  let receipt = await send("");
  if (Object.keys(receipt.conflicts).length) {
    const keep = await askWhichToKeep(receipt, titleOf);
    if (!keep) return ["", gettext("The PDF was not used.")];
    receipt = await send(keep);
  }
  const { saved, held, unclear } = receipt;
  if (held.length) return ["part", gettext("Your PDF is kept, but it arrived late. It counts only if your instructor approves it.")];
  const read = ngettext("Saved {count} answer from your PDF.", "Saved {count} answers from your PDF.", saved.length);
  if (unclear.length) {
    const boxes = unclear.map(titleOf).join("; ");
    const unread = ngettext(
      "{count} could not be read, so a marker will look at the PDF: {boxes}. You can type it below instead.",
      "{count} could not be read, so a marker will look at the PDF: {boxes}. You can type them below instead.",
      unclear.length,
      { boxes },
    );
    return ["part", `${read} ${unread}`];
  }
  return saved.length ? ["good", read + " " + gettext("Check them below.")] : ["", gettext("The PDF changed nothing.")];
}

export function offerUpload(saver, replies, refresh) {
  const titleOf = (field) => replies.find(({ name }) => name === field).title;
  const chooser = byId("file");
  const say = ([tone, words]) => Object.assign(byId("message"), { className: `banner ${tone}`, textContent: words });
  byId("upload").onclick = () => chooser.click();
  chooser.onchange = async () => {
    const [file] = chooser.files;
    if (!file) return;
    say(["", gettext("Reading your PDF…")]);
    const outcome = await upload(file, saver, titleOf).catch((error) => ["bad", error.message]);
    chooser.value = "";
    await refresh();
    say(outcome);
  };
}
