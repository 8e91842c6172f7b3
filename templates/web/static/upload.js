import { postPdf } from "./http.js";
import { make } from "./progress.js";

const byId = (id) => document.getElementById(id);

/** Resolves to "pdf", "saved", or "" for neither. */
function askWhichToKeep({ conflicts, offered }) {
  const dialog = byId("clashes");
  const cells = (field) => [field, conflicts[field], offered[field]].map((text) => make("td", {}, text));
  dialog.querySelector("tbody").replaceChildren(...Object.keys(conflicts).map((field) => make("tr", {}, ...cells(field))));
  for (const button of dialog.querySelectorAll("button")) button.onclick = () => dialog.close(button.value);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}

async function upload(file, saver) {
  const limit = Number(byId("answers").dataset.bytes);
  if (file.size > limit) throw new Error(`A PDF may be up to ${limit / 1e6} MB.`);
  const send = (keep) => postPdf(`upload?accepts_penalty=${saver.acceptsPenalty}&keep=${keep}`, file);
  await saver.send();
  let receipt = await send("");
  if (Object.keys(receipt.conflicts).length) {
    const keep = await askWhichToKeep(receipt);
    if (!keep) return ["", "The PDF was not used."];
    receipt = await send(keep);
  }
  const { saved, held, unclear } = receipt;
  if (held.length) return ["part", "Your PDF arrived late. It counts only if your instructor approves it."];
  if (unclear.length) {
    return ["part", `Your PDF is handed in, but a marker has to read ${unclear.length} of its boxes. You can type those answers below instead.`];
  }
  if (!saved.length) return ["", "The PDF changed nothing."];
  return ["good", `Saved ${saved.length} answer${saved.length === 1 ? "" : "s"} from your PDF. Check them below.`];
}

export function offerUpload(saver, refresh) {
  const chooser = byId("file");
  const say = ([tone, words]) => Object.assign(byId("message"), { className: `banner ${tone}`, textContent: words });
  byId("upload").onclick = () => chooser.click();
  chooser.onchange = async () => {
    const [file] = chooser.files;
    if (!file) return;
    say(["", "Reading your PDF…"]);
    const outcome = await upload(file, saver).catch((error) => ["bad", error.message]);
    chooser.value = "";
    await refresh();
    say(outcome);
  };
}
