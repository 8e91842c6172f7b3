// gettext for scripts. A page in another language than English carries the translations that they use.

const { translations = {}, forms = "" } = JSON.parse(document.getElementById("wording")?.textContent ?? "{}");

const filled = (wording, details) => wording.replace(/\{\{|\}\}|\{(\w+)\}/g, (braces, name) => (name ? details[name] : braces[0]));

export function gettext(english, details = {}) {
  return filled(translations[english]?.[0] ?? english, details);
}

/** The count fills `{count}`. Every language's plural rule repeats by the hundred. */
export function ngettext(singular, plural, count, details = {}) {
  const translation = translations[singular]?.[forms[count < 100 ? count : 100 + (count % 100)]];
  return filled(translation ?? (count === 1 ? singular : plural), { count, ...details });
}
