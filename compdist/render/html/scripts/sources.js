// A suspect's text, with each passage in the colour and under the number of its source.

import { button, disclosure, el, isolated, live } from "./dom.js";
import { piecesOf, setClass } from "./lines.js";
import { pairLink } from "./links.js";
import { dismissedPassages, setDismissed, setMarks, statusOf } from "./marks.js";
import { verdictLabel } from "./parts.js";
import { coverageOf, shareOf } from "./shares.js";
import { badgeButton, closedFile, drawFile } from "./sheet.js";
import { textOf } from "./text_file.js";
import { capitalized, count, listed, percent } from "./words.js";

/** @import {Pair, Passage, Span, Submission} from "./model.js" */
/**
 * @typedef {{span: Span, counts: boolean, matches: {pair: Pair, passage: Passage}[]}} Finding One passage of the
 * suspect, and every source that has it.
 */

const FOLD_ABOVE = 2_500; // characters
const HUES = 6;
const NOTHING = 1e-6; // a share that is only an error of rounding
const SAME_PASSAGE = 0.8; // of the shorter span lies in the longer

/**
 * Its flagged sources, its leads, and sources that it only quotes. Sources of the same passages stand together.
 * @param {Submission} suspect @returns {Pair[][]}
 */
function sourcesOf(suspect) {
  const shown = suspect.pairs.filter(
    (pair) => pair.a === suspect && (pair.standing !== "none" || passagesOf(pair).length),
  );
  const together = (/** @type {Pair} */ pair) =>
    suspect.coverage?.findings.find((ids) => ids.includes(pair.b.id)) ?? pair;
  return [...new Set(shown.map(together))].map((finding) => shown.filter((pair) => together(pair) === finding));
}

/** @param {Pair} pair */
function passagesOf(pair) {
  return pair.passages.filter((one) => one.kind === "quotation" || (one.counts && pair.standing !== "none"));
}

/** @param {Pair[][]} sources @param {Pair} pair */
function numberOf(sources, pair) {
  return sources.findIndex((same) => same.includes(pair)) + 1;
}

/** @param {Pair[][]} sources @param {Pair} pair */
function hueOf(sources, pair) {
  return pair.standing === "none" ? "uncounted" : `hue-${(numberOf(sources, pair) - 1) % HUES}`;
}

/** @param {Pair[]} sources */
function findingsIn(sources) {
  /** @type {Finding[]} */
  const findings = [];
  for (const pair of sources) {
    for (const passage of passagesOf(pair)) {
      const { file, start, end } = passage.a;
      const same = findings.find(({ span, counts }) => {
        const overlap = Math.min(end, span.end) - Math.max(start, span.start);
        return span.file === file && counts === passage.counts && overlap >= SAME_PASSAGE * (end - start);
      });
      if (same) same.matches.push({ pair, passage });
      else findings.push({ span: passage.a, counts: passage.counts, matches: [{ pair, passage }] });
    }
  }
  return findings;
}

/** @param {Finding} finding */
function isDismissed({ matches }) {
  return matches.every(({ pair, passage }) => statusOf(pair) === "dismissed" || dismissedPassages(pair).has(passage));
}

/** @param {Pair[]} pairs @param {Map<Pair, number>} added */
function sumOf(pairs, added) {
  return pairs.reduce((sum, pair) => sum + (added.get(pair) ?? 0), 0);
}

/**
 * The two parts are rounded so that they add up to the total as it is shown.
 * @param {number} total
 * @param {number} reworded
 */
function byKind(total, reworded) {
  if (reworded < NOTHING || total - reworded < NOTHING) return reworded < NOTHING ? ", word for word" : ", reworded";
  const verbatim = (Number.parseInt(percent(total), 10) - Math.round(100 * reworded)) / 100;
  return `: ${percent(verbatim > 0 ? verbatim : NOTHING)} word for word and ${percent(reworded)} reworded`;
}

/** The headline and its bar. @param {Submission} suspect */
export function coverageSummary(suspect) {
  const sources = sourcesOf(suspect);
  return live(el("div", "coverage"), (box) => {
    const { total, reworded, dismissed, added } = coverageOf(suspect);
    const adding = sources
      .map((same) => ({ pair: same[0], share: sumOf(same, added) }))
      .filter(({ share }) => share > 0);
    const sentence = el("p", "", `No source ${added.size ? "is left" : "stands out"}. `);
    if (adding.length) {
      const kinds = suspect.coverage?.reworded === null ? "" : byKind(total, reworded);
      const left = [...added.keys()].filter((pair) => statusOf(pair) !== "dismissed" && shareOf(pair, "a") > 0).length;
      sentence.replaceChildren(el("b", "", percent(total)), ` of it is found in ${count(left, "source")}${kinds}. `);
    }
    sentence.append(
      dismissed > 0 ? `You dismissed ${percent(dismissed)}. ` : "",
      el("span", "quiet", suspect.coverage?.setAside),
    );
    const bars = adding.map(({ pair, share }) => {
      const bar = el("span", hueOf(sources, pair), share > 0.015 && `${numberOf(sources, pair)}`);
      bar.style.width = `${100 * share}%`;
      return bar;
    });
    box.replaceChildren(sentence, bars.length ? el("div", { className: "bars", ariaHidden: "true" }, bars) : "");
  });
}

/** @param {Pair[]} pairs */
function areDismissed(pairs) {
  return pairs.every((pair) => statusOf(pair) === "dismissed");
}

/** @param {Pair[]} pairs */
function dismissButton(pairs) {
  const toggle = button(
    "",
    () => setMarks(pairs, { status: areDismissed(pairs) ? "undecided" : "dismissed" }),
    "screen small",
  );
  const what = pairs.length > 1 ? `all ${pairs.length}` : "source";
  return live(toggle, () => toggle.replaceChildren(`${areDismissed(pairs) ? "Restore" : "Dismiss"} ${what}`));
}

/** @param {Pair} pair */
function sourceLink(pair) {
  const link = el("a", { href: pairLink(pair, { via: "a" }), title: pair.b.key }, isolated(pair.b.name));
  return live(link, () => link.classList.toggle("dismissed", areDismissed([pair])));
}

/** @param {Pair[]} same sources of the same passages @param {HTMLElement} label */
function sourceItem(same, label) {
  const [pair, ...others] = same;
  const says = live(el("p", "small quiet"), (line) => {
    const [added, alone] = [sumOf(same, coverageOf(pair.a).added), shareOf(pair, "a")];
    if (areDismissed(same)) line.replaceChildren("dismissed");
    else if (pair.standing === "none") line.replaceChildren("quoted, not counted");
    else if (pair.standing === "lead")
      line.replaceChildren(verdictLabel(pair), " ", pair.evidence?.says.join(" ") ?? "");
    else if (added > 0) line.replaceChildren(el("b", "", percent(added)), " of the text");
    else
      line.replaceChildren(
        alone ? `${percent(alone)} of the text, all of it also in a source above` : "nothing is left",
      );
    if (!pair.evidence) line.append(" (not marked in the text: there was no room in this report)");
  });
  const rest = () => same.map((one) => el("p", "", sourceLink(one), " ", dismissButton([one])));
  const more = others.length > 0 && disclosure(`The same passages are in ${others.length} more`, rest);
  return el(
    "li",
    "",
    label,
    el("div", "", sourceLink(pair), says, pair.standing !== "none" && dismissButton(same), more),
  );
}

/** What a selected passage says, below its paragraph. @param {Finding} finding */
function findingCard(finding) {
  const { matches, counts } = finding;
  const links = matches.map(({ pair, passage }) =>
    el(
      "a",
      { href: pairLink(pair, { passage: passage.number, via: "a" }) },
      isolated(pair.b.name),
      ", ",
      el("bdi", "", passage.b.where),
    ),
  );
  const toggle = button("", () => {
    const dismissed = !isDismissed(finding);
    for (const { pair, passage } of matches) setDismissed(pair, passage, dismissed);
  });
  live(toggle, () => toggle.replaceChildren(isDismissed(finding) ? "Restore passage" : "Dismiss passage"));
  return el(
    "div",
    "card screen",
    el(
      "p",
      "",
      el("bdi", "", capitalized(finding.span.where)),
      counts ? ": found in " : ": quoted from ",
      listed(links),
      ". ",
      matches.length === 1 && matches[0].passage.says,
    ),
    counts && toggle,
  );
}

/** @param {Submission} suspect */
export function sourcesView(suspect) {
  const sources = sourcesOf(suspect);
  /** @type {HTMLElement | undefined} */
  let card;
  const drawn = findingsIn(sources.flat()).map((finding) => {
    const { span, counts, matches } = finding;
    const className = counts ? hueOf(sources, matches[0].pair) : "uncounted";
    const onSelect = () => {
      card?.remove();
      card = findingCard(finding);
      piecesOf(highlight).at(-1)?.closest(".line")?.after(card);
      card.scrollIntoView({ block: "center" });
    };
    const numbers = [...new Set(matches.map(({ pair }) => numberOf(sources, pair)))].join(", ");
    const label = badgeButton(numbers, className, `Passage from source ${numbers}`, onSelect);
    /** @type {TextHighlight} */
    const highlight = { start: span.start, end: span.end, className, badge: label, onSelect };
    return { finding, highlight };
  });
  const files = suspect.files.map((file) => {
    const within = drawn.filter(({ finding }) => finding.span.file === file).map(({ highlight }) => highlight);
    if (!within.length && suspect.files.length > 1) return closedFile(file);
    return drawFile(file.label, textOf(file), within, FOLD_ABOVE);
  });
  const sheet = live(el("div", "sheet", files), () => {
    for (const { finding, highlight } of drawn) setClass(highlight, "dismissed", isDismissed(finding));
  });
  const items = sources.map((same, at) => {
    const own = drawn.filter(({ finding }) => finding.matches.some(({ pair }) => same.includes(pair)));
    let turn = 0;
    const showNext = () => own[turn++ % own.length]?.highlight.onSelect?.();
    return sourceItem(same, badgeButton(at + 1, hueOf(sources, same[0]), "Show its next passage", showNext));
  });
  const total = live(el("p", "total screen"), (line) => {
    line.replaceChildren(
      ...(suspect.coverage?.total ? [el("b", "", percent(coverageOf(suspect).total)), " is found in these"] : []),
    );
  });
  const legend = el(
    "p",
    "small quiet",
    el("span", "set-aside", "Grey text"),
    " was set aside.",
    el("span", "screen", " Select a passage to see its sources, or to dismiss it."),
  );
  return el("div", "columns", el("aside", "", total, el("ol", "sources", items), legend), sheet);
}
