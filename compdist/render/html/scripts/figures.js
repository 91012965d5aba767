// A pair's figures, each with what it means, and its table of files.

import { button, el, isolated, table } from "./dom.js";
import { IN_FULL } from "./side_by_side.js";
import { percent, whole } from "./words.js";

/** @import {Pair} from "./model.js" */

/** @type {Record<string, string>} */
const MEANINGS = {
  Score: "From 0 to 1; higher is more alike. It ranks the pairs.",
  Shared: "From 0 to 1: the information that the two share. What most submissions have counts for little.",
  NCD: "How well the two compress together. Identical texts give about 0, and unrelated ones about 1.",
  CDM: "The same on another scale: about 0.5 for identical texts, and about 1 for unrelated ones.",
  FCD: "The part of one text’s phrases that the other lacks: 0 for identical texts.",
};

/** @param {Pair} pair */
export function figures(pair) {
  const rows = [
    [
      "Bits",
      whole(pair.bits),
      "How much shorter one text can be written down once the other is known. Rare things save many bits.",
    ],
    [
      "Chance",
      whole(pair.chanceBits),
      "The bits that unrelated work can reach, at this length and among this many pairs.",
    ],
    ...pair.run.facts.measures.map((name, at) => [name, pair.measures[at].toFixed(2), MEANINGS[name]]),
  ];
  const drawn = rows.map(([name, value, meaning]) =>
    el("tr", "", el("th", { scope: "row" }, name), el("td", "number", value), el("td", "quiet", meaning)),
  );
  return el("table", "figures", el("tbody", "", drawn));
}

/** @param {Pair} pair @param {((a: FileData, b: FileData) => void) | undefined} onSelect */
export function fileTable(pair, onSelect, showing = IN_FULL) {
  const rows = (pair.evidence?.files ?? []).map(([inA, inB, shareA, shareB, identical]) => {
    const [a, b] = [pair.a.files[inA], pair.b.files[inB]];
    const passages = pair.passages.filter((passage) => passage.a.file === a && passage.b.file === b).length;
    const [first, second] = [a, b].map((file) => isolated(showing.label(file)));
    const opener = onSelect && button("", () => onSelect(a, b), "link");
    opener?.append(first);
    const cells = [
      el("td", "", opener ?? first),
      el("td", "number", percent(shareA)),
      el("td", "", second),
      el("td", "number", percent(shareB)),
    ];
    return el("tr", "", cells, el("td", "number", `${passages}`), el("td", "", identical && el("b", "", "identical")));
  });
  return table([showing.name(pair.a), ">Shared", showing.name(pair.b), ">Shared", ">Passages", ""], rows, "files");
}
