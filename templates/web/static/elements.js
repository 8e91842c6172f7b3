// Finding, making and filling the elements of a page.

export const byId = (id) => document.getElementById(id);

export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** The server has escaped whatever was typed. Markup that has not changed keeps its focus. Says if it changed. */
export function setHtml(element, html) {
  if (element.written === html) return false;
  element.innerHTML = element.written = html;
  return true;
}
