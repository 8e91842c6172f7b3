import { followAttempts, forget, linkToAttempts, progressAt } from "./attempts.js";
import { gettext } from "./wording.js";

const links = [...document.querySelectorAll("a[data-question]")];
const clear = document.getElementById("forget");

function show() {
  linkToAttempts();
  for (const link of links) {
    const [tone, words] = progressAt(link.dataset.question) ?? ["", ""];
    Object.assign(link.closest(".card").querySelector(".pill"), { className: `pill ${tone}`, textContent: words, hidden: !words });
  }
  clear.hidden = !links.some((link) => progressAt(link.dataset.question));
}

clear.addEventListener("click", () => {
  if (!confirm(gettext("Forget your answers to the questions listed here?"))) return;
  for (const link of links) forget(link.dataset.question);
  show();
});
followAttempts(show);
