// How alike all pairs are. On a linear scale the few high scores would not show, so each line is ten times the last.

import { el } from "./dom.js";
import { count, whole } from "./words.js";

/** @import {Pair, Run} from "./model.js" */

const LOWEST_BAR = 0.3; // decades below one pair, so that a single pair has some height

/** @param {string} className @param {Partial<CSSStyleDeclaration>} style */
function box(className, style, text = "") {
  const made = el("div", className, text && el("span", "", text));
  Object.assign(made.style, style);
  return made;
}

/** @param {Run} run @param {Pair[]} marked @param {string} label stands over the first marked pair */
export function histogram(run, marked, label = "") {
  const bins = run.facts.histogram;
  if (!bins.length || run.facts.totalPairs < 3) return undefined;
  const tallest = Math.max(...bins, 10);
  const height = (/** @type {number} */ pairs) =>
    `${pairs && (100 * (Math.log10(pairs) + LOWEST_BAR)) / (Math.log10(tallest) + LOWEST_BAR)}%`;
  const binOf = (/** @type {Pair} */ pair) => Math.min(Math.floor(pair.measures[0] * bins.length), bins.length - 1);
  const flagged = bins.map(() => 0);
  for (const pair of marked) flagged[binOf(pair)]++;

  const levels = Array.from(`${tallest}`, (_, power) =>
    box("level", { bottom: height(10 ** power) }, whole(10 ** power)),
  );
  const bars = bins.map((pairs, at) => {
    const bin = el(
      "div",
      "bin",
      box("bar", { height: height(pairs) }),
      flagged[at] > 0 && box("bar flagged", { height: height(flagged[at]) }),
    );
    if (label && at === binOf(marked[0]))
      bin.append(box(2 * at < bins.length ? "pointer" : "pointer right", {}, label));
    bin.title = `Score ${(at / bins.length).toFixed(2)} to ${((at + 1) / bins.length).toFixed(2)}: ${count(pairs, "pair")}`;
    return bin;
  });
  const axis = ["0: unlike", "score", "1: the same"].map((text) => el("span", "", text));
  const ariaLabel = `Histogram of the scores of all ${count(run.facts.totalPairs, "pair")}`;
  return el(
    "figure",
    { className: "histogram", role: "img", ariaLabel },
    el("div", "plot", levels, bars),
    el("figcaption", "", axis),
  );
}
