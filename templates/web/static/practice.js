import { get, post } from "./http.js";
import { findReplies, keepRead } from "./replies.js";
import { reachWideParts } from "./scrolling.js";
import { Kept } from "./storage.js";

const sheet = document.getElementById("answers");
const replies = findReplies();
const kept = new Kept("sessionStorage", sheet.dataset.read);

for (const reply of replies) {
  reply.text = kept.get(reply.name) ?? "";
  reply.addEventListener("edit", () => {
    kept.set(reply.name, reply.text);
    reply.showOutcome("");
  });
}
sheet.inert = false;
keepRead(replies, sheet.dataset.read)();

async function check(some) {
  const answers = Object.fromEntries(replies.map((reply) => [reply.name, reply.text]));
  const verdicts = await post(sheet.dataset.check, { answers });
  for (const reply of some) if (reply.text === answers[reply.name]) reply.showOutcome(verdicts[reply.name]);
}

async function toggleSolution(button, letter) {
  const panel = document.getElementById(`solution-${letter}`);
  panel.innerHTML ||= (await get(sheet.dataset.solution))[letter];
  panel.hidden = !panel.hidden;
  button.setAttribute("aria-expanded", !panel.hidden);
  reachWideParts();
}

for (const tools of sheet.querySelectorAll(".tools")) {
  const own = replies.filter((reply) => tools.parentNode.contains(reply.element));
  const trouble = tools.querySelector(".trouble");
  async function attempt(work) {
    trouble.textContent = "";
    tools.classList.add("busy");
    await work.catch((failure) => (trouble.textContent = failure.message));
    tools.classList.remove("busy");
  }
  tools.querySelector("[data-check]")?.addEventListener("click", () => attempt(check(own)));
  tools.querySelector("[data-reveal]").addEventListener("click", ({ currentTarget }) => {
    attempt(toggleSolution(currentTarget, tools.dataset.part));
  });
  for (const reply of own) {
    reply.home.addEventListener("keydown", ({ key, target, isComposing }) => {
      if (key === "Enter" && !isComposing && target.matches("input")) attempt(check([reply]));
    });
  }
}
