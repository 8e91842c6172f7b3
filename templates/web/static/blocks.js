// Proof blocks, ordered by dragging, by their buttons or by the arrow keys.

import { gettext } from "./wording.js";

const SCROLL_MARGIN = 90;

export function blocksControl(element, changed) {
  const proof = element.querySelector(".proof");
  const spare = element.querySelector(".spare");
  const all = [...spare.children];
  const read = () => [...proof.children].map((block) => block.dataset.letter);

  function settle(block, before) {
    const { letter } = block.dataset;
    const [place, count] = [read().indexOf(letter) + 1, proof.children.length];
    element.querySelector("[role=status]").textContent = place
      ? gettext("Block {letter} is step {place} of {count}.", { letter, place, count })
      : gettext("Block {letter} is unused.", { letter });
    if (read().join() !== before) changed();
  }

  function move(block, how) {
    const before = read().join();
    if (how === "add") proof.append(block);
    if (how === "remove") spare.prepend(block);
    if (how === "up") block.previousElementSibling?.before(block);
    if (how === "down") block.nextElementSibling?.after(block);
    block.querySelector(`[data-move=${{ add: "remove", remove: "add" }[how] ?? how}]`).focus();
    settle(block, before);
  }

  element.addEventListener("click", ({ target, detail: clicks }) => {
    // By the second click of a double click, another block has slid under the pointer.
    if (target.dataset.move && clicks < 2) move(target.closest("li"), target.dataset.move);
  });

  element.addEventListener("keydown", (event) => {
    const how = { ArrowUp: "up", ArrowDown: "down" }[event.key];
    const block = event.target.closest(".proof > li");
    if (!how || !block) return;
    event.preventDefault();
    move(block, how);
  });

  element.addEventListener("pointerdown", (start) => {
    const block = start.target.closest("li");
    // A finger anywhere but on the grip is scrolling the page.
    const grabs = start.pointerType === "mouse" ? !start.target.closest("button") : start.target.matches(".grip");
    if (!block || !grabs || start.button || element.disabled) return;
    start.preventDefault();
    const before = read().join();
    const drag = new AbortController();
    const during = (type, listener) => document.addEventListener(type, listener, { signal: drag.signal });
    block.classList.add("dragged");
    element.setPointerCapture(start.pointerId);
    during("pointermove", ({ clientY }) => {
      const list = clientY < spare.previousElementSibling.getBoundingClientRect().top ? proof : spare;
      const next = [...list.children].find((other) => {
        const { top, height } = other.getBoundingClientRect();
        return other !== block && clientY < top + height / 2;
      });
      if (block.parentNode !== list || block.nextElementSibling !== (next ?? null)) list.insertBefore(block, next ?? null);
      if (clientY < SCROLL_MARGIN) scrollBy(0, -12);
      if (clientY > innerHeight - SCROLL_MARGIN / 2) scrollBy(0, 12);
    });
    for (const end of ["pointerup", "pointercancel"]) {
      during(end, () => {
        drag.abort();
        block.classList.remove("dragged");
        settle(block, before);
      });
    }
  });

  return {
    letters: all.map((block) => block.dataset.letter),
    read,
    write(letters) {
      spare.append(...all);
      proof.append(...letters.map((letter) => all.find((block) => block.dataset.letter === letter)));
    },
  };
}
