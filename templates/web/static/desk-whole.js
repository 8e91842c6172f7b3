// Whole pages, laid over the work so that nothing typed is lost.

import { say } from "./desk-pages.js";

const dialog = document.getElementById("whole");

/** A page without codes is kept as it lay in the copier. This turns only what is shown. */
function turn(image) {
  const canvas = Object.assign(document.createElement("canvas"), { width: image.naturalHeight, height: image.naturalWidth });
  const context = canvas.getContext("2d");
  context.rotate(Math.PI / 2);
  context.drawImage(image, 0, -canvas.width);
  image.src = canvas.toDataURL();
}

document.addEventListener("click", async (event) => {
  if (event.target.matches("[data-turn]")) return turn(event.target.closest("figure").querySelector("img"));
  if (event.target === dialog || event.target.closest("#whole > button")) return dialog.close();
  const link = event.target.closest("a[data-whole]");
  if (!link) return;
  event.preventDefault();
  const response = await fetch(link.href).catch(() => null);
  if (!response?.ok) return say("That page could not be fetched.", "bad");
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  dialog.querySelector("div").replaceChildren(...page.querySelectorAll("figure"));
  dialog.showModal();
  dialog.querySelector("div").scrollTo(0, 0);
});

// No key reaches the page beneath, where it would give a mark.
dialog.addEventListener("keydown", (event) => {
  event.stopPropagation();
  if (event.key.toLowerCase() === "w" && !event.repeat) dialog.close();
});

// Otherwise Enter would open the page again.
dialog.addEventListener("close", () => {
  if (document.activeElement.matches("a")) document.querySelector("main").focus({ preventScroll: true });
});
