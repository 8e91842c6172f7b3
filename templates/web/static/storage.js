/** Values kept by the browser, which may refuse to keep any. */
export class Kept {
  constructor(area, prefix) {
    this.area = area;
    this.prefix = `problemgen ${prefix} `;
  }

  get(name) {
    try {
      return JSON.parse(window[this.area].getItem(this.prefix + name));
    } catch {
      return null;
    }
  }

  /** Null removes it. Returns whether that worked. */
  set(name, value) {
    try {
      if (value === null) window[this.area].removeItem(this.prefix + name);
      else window[this.area].setItem(this.prefix + name, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }
}
