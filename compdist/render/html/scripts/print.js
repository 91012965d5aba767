// Paper has no buttons, so everything that is folded away is opened for printing.

import { findAll } from "./dom.js";

export function unfoldForPrinting() {
  /** @type {HTMLElement[]} */
  let opened = [];
  addEventListener("beforeprint", () => {
    for (;;) {
      const closed = findAll("main:not([hidden]) details:not([open], .screen)");
      const folds = findAll("main:not([hidden]) .fold:not(.screen *)");
      if (!closed.length && !folds.length) return;
      for (const details of closed) {
        details.toggleAttribute("open");
        details.dispatchEvent(new Event("toggle"));
      }
      for (const fold of folds) fold.click();
      opened.push(...closed);
    }
  });
  addEventListener("afterprint", () => {
    for (const details of opened) details.removeAttribute("open");
    opened = [];
  });
}
