// A passage as a table, with matching lines in one row. Its heading repeats on each printed page.

import { aligned } from "./align.js";
import { el, isolated } from "./dom.js";
import { drawLine } from "./lines.js";
import { SIDES } from "./model.js";
import { badge } from "./sheet.js";
import { textOf } from "./text_file.js";

/** @import {Pair, Passage, Span, Submission} from "./model.js" */
/** @import {TextFile} from "./text_file.js" */
/**
 * @typedef {{name: (one: Submission) => string, label: (file: FileData) => string, text: (file: FileData) => TextFile |
 * undefined}} Showing
 */

/** @type {Showing} A dossier shows less. */
export const IN_FULL = { name: (one) => one.name, label: (file) => file.label, text: textOf };

/**
 * A heading may name someone, so it is taken from the text as it is shown.
 * @param {Span} span
 * @param {Showing} showing
 */
export function whereOf({ file, start, where }, showing) {
  const [place, shown] = [textOf(file), showing.text(file)].map((text) => text?.placeAt(start) ?? "");
  return el(
    "bdi",
    "",
    where.replace(place, () => shown),
  );
}

/** @param {Passage} passage @param {Side} side @param {Showing} showing @returns {TextHighlight} */
export function highlightOf(passage, side, showing = IN_FULL) {
  const other = passage[side === "a" ? "b" : "a"];
  const otherWords = passage.counts ? showing.text(other.file)?.words(other.start, other.end) : undefined;
  const { start, end } = passage[side];
  return { start, end, otherWords, className: passage.counts ? "" : "uncounted" };
}

/** @param {TextFile} file @param {{start: number, end: number} | undefined} unit @param {TextHighlight} highlight */
function cell(file, unit, highlight) {
  const drawn = el("td", file.prose ? "text prose" : "text");
  if (!unit) return drawn;
  for (let line = file.lineAt(unit.start); line <= file.lineAt(unit.end - 1); line++) {
    const made = drawLine(file, line, [highlight], unit.start, unit.end);
    if (made.textContent) drawn.append(made);
  }
  return drawn;
}

/** @param {Pair} pair @param {Passage} passage @param {Showing} showing */
export function passageTable(pair, passage, showing = IN_FULL) {
  const [a, b] = SIDES.map((side) => showing.text(passage[side].file));
  const [inA, inB] = SIDES.map((side) => highlightOf(passage, side, showing));
  const title = el("th", { colSpan: 2, className: "title" }, badge(passage.number, inA.className), " ", passage.says);
  const headings = SIDES.map((side) => {
    const { file } = passage[side];
    const [name, label] = [showing.name(pair[side]), showing.label(file)];
    return el(
      "th",
      { scope: "col" },
      el("b", "", isolated(name)),
      " · ",
      !name.endsWith(label) && [isolated(label), ", "],
      whereOf(passage[side], showing),
    );
  });
  const rows =
    a && b
      ? aligned(a, passage.a, b, passage.b).map(([left, right]) =>
          el("tr", left && right ? "" : "alone", cell(a, left, inA), cell(b, right, inB)),
        )
      : [el("tr", "", el("td", { colSpan: 2 }, el("p", "notice", "This report does not hold the text.")))];
  const before = pair.passages[passage.number - 2];
  const continues = pair.evidence?.inOtherWords && SIDES.every((side) => before?.[side].file === passage[side].file);
  return el(
    "table",
    continues ? "passage continued" : "passage",
    el("thead", "", el("tr", "", title), el("tr", "", headings)),
    el("tbody", "", rows),
  );
}
