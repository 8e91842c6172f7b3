// Filters a page's table. Accents, apostrophes, letter case and the order of words make no difference.

// These letters have no accent to take off, but people type them as plain ones.
const PLAIN = { ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" };

function plain(text) {
  const bare = text.toLowerCase().replace(/['’‘ʼʻ`´]/gu, "").normalize("NFKD").replace(/\p{M}/gu, "");
  return bare.replace(/\p{L}/gu, (letter) => PLAIN[letter] ?? letter);
}

document.addEventListener("input", ({ target }) => {
  if (target.id !== "filter") return;
  const words = plain(target.value).split(/[\s,-]+/);
  for (const row of document.querySelectorAll("#class tbody tr, #answers tbody tr, #scripts tbody tr, #by-page tbody tr")) {
    const cells = row.querySelectorAll("td:not(.count, .extra)");
    const text = plain([...cells].map((cell) => cell.textContent).join(" "));
    row.hidden = !words.every((word) => text.includes(word));
  }
});
