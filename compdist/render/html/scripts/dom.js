// Builds elements. Text enters the page only as text nodes, never as markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} properties a class name, or properties
 * @param {...(Child | Child[])} children
 */
export function el(tag, properties = "", ...children) {
  const made = document.createElement(tag);
  if (typeof properties !== "string") Object.assign(made, properties);
  else if (properties) made.className = properties;
  for (const child of children.flat()) if (child) made.append(child);
  return made;
}

/** @param {string} selector @param {ParentNode} within */
export function find(selector, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`The page has no ${selector}`);
  return found;
}

/** @param {string} selector @param {ParentNode} within */
export function findAll(selector, within = document) {
  return [...within.querySelectorAll(selector)].filter((found) => found instanceof HTMLElement);
}

/** @param {string} label @param {() => void} onclick */
export function button(label, onclick, className = "") {
  return el("button", { type: "button", className, onclick }, label);
}

/** A name or path, each part of which keeps its own writing direction. @param {string} text */
export function isolated(text) {
  const parts = text.split(/([/\\]|\.\w{1,5}$)/).map((part, at) => (at % 2 ? part : part && el("bdi", "", part)));
  return el("bdi", { className: "name", dir: "ltr" }, parts);
}

/** @param {string} title @param {...(Child | Child[])} children */
export function section(title, ...children) {
  return el("section", "", el("h2", "", title), ...children);
}

/** A table's headings that start with ">" stand over numbers. @param {string[]} headings @param {Child[]} rows */
export function table(headings, rows, className = "") {
  const cells = headings.map((heading) =>
    el("th", { scope: "col", className: heading.startsWith(">") ? "number" : "" }, heading.replace(/^>/, "")),
  );
  return el("table", className, el("thead", "", el("tr", "", cells)), el("tbody", "", rows));
}

/**
 * A <details> whose content is drawn when it is first opened, or printed.
 * @param {string} summary
 * @param {() => Child | Child[]} draw
 */
export function disclosure(summary, draw, open = false) {
  const details = el("details", { open }, el("summary", "", summary));
  const fill = () => {
    if (details.open && details.children.length === 1) details.append(el("div", "", draw()));
  };
  details.addEventListener("toggle", fill);
  fill();
  return details;
}

/** A button that stands for more content. Printing presses it. @param {string} label @param {() => Child[]} draw */
export function fold(label, draw) {
  const made = button(label, () => made.replaceWith(...draw().map((child) => child || "")), "fold");
  return made;
}

/** @type {WeakMap<Element, () => void>} */
const updates = new WeakMap();

/**
 * Runs `update` now, and again whenever the review changes.
 * @template {HTMLElement} Made
 * @param {Made} element @param {(element: Made) => void} update
 */
export function live(element, update) {
  element.dataset.live = "";
  updates.set(element, () => update(element));
  update(element);
  return element;
}

export function updateLive() {
  for (const element of document.querySelectorAll("[data-live]")) updates.get(element)?.();
}
