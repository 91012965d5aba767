// Draws one line of a text, with its syntax colours and highlights. An earlier highlight lies on top.

import { el } from "./dom.js";
import { asRead, KINDS, WITHHELD, WORD } from "./text_file.js";

/** @import {TextFile} from "./text_file.js" */

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/gu;
const WITHHELD_RUN = new RegExp(`${WITHHELD}+`, "g");
const DEEPEST_INDENT = 32;
/** @type {Record<string, string>} */
const SET_ASIDE = {
  "set-aside": "Set aside: no evidence",
  quotation: "Quoted: not counted",
  references: "References: not counted",
  boilerplate: "Given with the task, common to many, or not running text: no evidence",
};

/** @type {WeakMap<TextHighlight, HTMLElement[]>} */
const pieces = new WeakMap();

/** The elements that have been drawn for a highlight. @param {TextHighlight} highlight */
export function piecesOf(highlight) {
  if (!pieces.has(highlight)) pieces.set(highlight, []);
  return pieces.get(highlight) ?? [];
}

/**
 * It also holds for pieces that a fold draws later.
 * @param {TextHighlight} highlight
 * @param {string} name
 * @param {boolean} on
 */
export function setClass(highlight, name, on) {
  const others = highlight.className.split(" ").filter((one) => one !== name);
  if (on === highlight.className.split(" ").includes(name)) return;
  highlight.className = (on ? [...others, name] : others).join(" ");
  for (const piece of [highlight.badge, ...piecesOf(highlight)]) piece?.classList.toggle(name, on);
}

/** By most of its letters, since an Arabic paragraph may well start with a Latin word. @param {string} text */
export function directionOf(text) {
  const rightToLeft = text.match(RIGHT_TO_LEFT)?.length;
  return rightToLeft && 2 * rightToLeft > (text.match(/\p{L}/gu)?.length ?? 0) ? "rtl" : "ltr";
}

/**
 * Only what lies between `from` and `to` is drawn.
 * @param {TextFile} file
 * @param {number} line
 * @param {TextHighlight[]} highlights
 */
export function drawLine(file, line, highlights, from = 0, to = file.length) {
  const start = Math.max(file.lines[line], from);
  const words = file.slice(start, Math.min(file.endOf(line), to)).trimEnd();
  const indent = words.match(/^[ \t]*/)?.[0] ?? "";
  const end = start + Array.from(words).length;
  const body = el("div", { className: "body", dir: file.prose ? directionOf(words) : "ltr" });
  const drawn = el("div", "line", body);
  drawn.dataset.start = `${start}`;
  if (file.places.length) drawn.dataset.place = file.placeAt(start);
  // In a document that has pages or headings, the lines of the extracted text mean nothing to a reader.
  if (!file.prose || !file.places.length) drawn.dataset.number = `${file.numbers[line]}`;
  if (!file.prose)
    body.style.setProperty("--indent", `${Math.min(indent.replaceAll("\t", "    ").length, DEEPEST_INDENT)}ch`);

  // A line of code that lies wholly in a passage is shaded from edge to edge.
  const first = start + (file.prose ? 0 : indent.length);
  const whole = file.prose ? [] : highlights.filter((one) => one.start <= first && end <= one.end);
  if (whole.length) attach(body, whole, "body whole");

  const edges = highlights.flatMap((one) => [one.start, one.end]);
  for (let at = first; at < end; ) {
    const next = edges.reduce((least, edge) => (edge > at ? Math.min(least, edge) : least), end);
    const over = highlights.filter((one) => one.start <= at && at < one.end);
    for (const { badge } of over) if (badge && !badge.parentNode) (file.prose ? body : drawn).append(badge);
    const holder = over.length ? body.appendChild(attach(el("mark"), over, "")) : body;
    drawColoured(
      file,
      holder,
      at,
      next,
      over.flatMap((one) => one.otherWords ?? []),
    );
    at = next;
  }
  return drawn;
}

/** @param {HTMLElement} piece @param {TextHighlight[]} highlights @param {string} className */
function attach(piece, highlights, className) {
  const [top] = highlights;
  piece.className = `${className} ${top.className}`;
  for (const highlight of highlights) piecesOf(highlight).push(piece);
  if (top.onSelect) piece.onclick = () => void (getSelection()?.isCollapsed && top.onSelect?.());
  return piece;
}

/**
 * @param {TextFile} file
 * @param {HTMLElement} holder
 * @param {number} start
 * @param {number} end
 * @param {Set<string>[]} otherWords
 */
function drawColoured(file, holder, start, end, otherWords) {
  for (let at = start, next = at; at < end; at = next) {
    const kind = file.kinds[at];
    while (next < end && file.kinds[next] === kind) next++;
    const text = file
      .slice(at, next)
      .replace(/\r\n?|\n/g, " ")
      .replace(WITHHELD_RUN, "[withheld]");
    const coloured = kind
      ? holder.appendChild(el("span", { className: KINDS[kind], title: SET_ASIDE[KINDS[kind]] ?? "" }))
      : holder;
    for (const part of otherWords.length ? withChangesShown(text, otherWords) : [text]) coloured.append(part);
  }
}

/**
 * Within a passage, the words that its other side lacks are left unshaded.
 * @param {string} text
 * @param {Set<string>[]} otherWords
 */
function withChangesShown(text, otherWords) {
  /** @type {(string | HTMLElement)[]} */
  const parts = [];
  let done = 0;
  for (const { 0: word, index } of text.matchAll(WORD)) {
    if (otherWords.some((words) => words.has(asRead(word)))) continue;
    const [between, last] = [text.slice(done, index), parts.at(-1)];
    if (last instanceof HTMLElement && !between.trim()) last.append(between + word);
    else parts.push(between, el("span", "changed", word));
    done = index + word.length;
  }
  return [...parts, text.slice(done)];
}
