// One pair: what was found in plain words, the reviewer's decision, and both texts.

import { data } from "./data.js";
import { button, disclosure, el, fold, isolated, live } from "./dom.js";
import { figures, fileTable } from "./figures.js";
import { dossierLink, groupLink, pairLink, studentLink } from "./links.js";
import { dismissedPassages, isStale, markOf, setDismissed, setMarks } from "./marks.js";
import { byWeight } from "./model.js";
import { Panes } from "./panes.js";
import { notesOn, sharedSentence, statusButtons, statusKeys, statusLabel, verdictLabel, warningsOn } from "./parts.js";
import { passageTable } from "./side_by_side.js";
import { count, whole } from "./words.js";

/** @import {Pair, Passage} from "./model.js" */

/** These outlast a pair, so that the next opens the same way. */
const preferences = { byPassage: matchMedia("(max-width: 700px)").matches, linked: true };

/** The way back, and through the pairs of the group, the submission or the run. @param {Pair} pair @param {string | undefined} via */
function navigation(pair, via) {
  const student = via === "a" || via === "b" ? pair[via] : undefined;
  const group =
    pair.a.group && pair.a.group === pair.b.group && pair.a.group.members.length > 2 ? pair.a.group : undefined;
  const inGroup = via === "group" && pair.standing !== "none" && group;
  const pairs = student?.pairs ?? (inGroup ? group.pairs : pair.run.pairs);
  const at = pairs.indexOf(pair);
  const [previous, next] = [pairs[at - 1], pairs[at + 1]].map((other, isNext) => {
    const link = el("a", { ariaKeyShortcuts: isNext ? "]" : "[" }, isNext ? "Next pair ›" : "‹ Previous pair");
    if (other) link.href = pairLink(other, { via: student ? other.sideOf(student) : via });
    return link;
  });
  const back = el("a", { href: student ? studentLink(student) : via === "group" ? groupLink(pair.a) : "#" }, "← ");
  back.append(student ? isolated(student.name) : via === "group" ? "The group" : "Overview");
  const position = el("span", "push quiet", `Pair ${whole(at + 1)} of ${whole(pairs.length)}`);
  const toGroup = group && !inGroup && el("a", { href: groupLink(pair.a) }, `Their group of ${group.members.length}`);
  const dossier =
    pair.evidence && !pair.run.facts.dossier && el("a", { href: dossierLink(pair) }, "Dossier for printing");
  const keys = { "[": () => previous.click(), "]": () => next.click(), Escape: () => back.click() };
  return { node: el("nav", "screen", back, toGroup, dossier, position, previous, next), keys };
}

/** @param {Pair} pair */
function decision(pair) {
  const note = el("textarea", {
    rows: 1,
    dir: "auto",
    placeholder: "Note",
    ariaLabel: "Your note",
    ariaKeyShortcuts: "m",
  });
  note.oninput = () => setMarks([pair], { note: note.value });
  live(note, () => {
    if (document.activeElement !== note) note.value = markOf(pair)?.note ?? "";
  });
  const stale = live(el("p", "small stale"), (line) => {
    line.textContent = isStale(pair)
      ? `It was marked “${markOf(pair)?.status}”, but the files have changed since.`
      : "";
  });
  return { node: el("div", "decision screen", statusButtons([pair]), note, stale), note };
}

/** The texts, and the tools that move through their passages. */
class Reader {
  /** @param {Pair} pair */
  constructor(pair) {
    this.pair = pair;
    this.panes = new Panes(pair, (passage) => this.select(passage));
    /** @type {Passage | undefined} */
    this.current = undefined;
    /** @type {Map<Passage, HTMLElement>} */
    this.tables = new Map();
    this.unfoldTables = fold("Show the passages", () => {
      for (const passage of pair.passages) this.tables.set(passage, passageTable(pair, passage));
      this.update();
      return [...this.tables.values()];
    });
    this.status = el("span", { id: "passage", role: "status" }, "No shared passage was found.");
    this.dismiss = button("", () => this.toggleDismissed());
    this.mode = button("Passages only", () => this.setPreference("byPassage"));
    this.link = button("Scroll together", () => this.setPreference("linked"));
    const previous = Object.assign(
      button("↑", () => this.step(-1)),
      { ariaLabel: "Previous passage", title: "Key: p" },
    );
    const next = Object.assign(
      button("↓", () => this.step(1)),
      { ariaLabel: "Next passage", title: "Key: n" },
    );
    const hasPassages = pair.passages.length > 0;
    const switches = el("span", "push buttons", hasPassages && [this.dismiss, this.mode], this.link);
    const tools = el("div", "tools screen", hasPassages && el("span", "switch", previous, next), this.status, switches);
    this.node = live(el("div", "reader", tools, this.panes.node, el("div", "passages", this.unfoldTables)), () =>
      this.update(),
    );
  }

  /** @param {"byPassage" | "linked"} name */
  setPreference(name) {
    preferences[name] = !preferences[name];
    this.show(this.current);
  }

  /** @param {Passage | undefined} passage */
  show(passage) {
    const byPassage = preferences.byPassage && this.pair.passages.length > 0;
    if (byPassage && !this.tables.size) this.unfoldTables.click();
    this.node.classList.toggle("by-passage", byPassage);
    this.mode.ariaPressed = `${byPassage}`;
    this.link.ariaPressed = `${preferences.linked}`;
    this.link.hidden = byPassage;
    this.panes.linked = preferences.linked;
    if (passage) this.select(passage, false);
  }

  /** @param {Passage} passage */
  select(passage, byReader = true) {
    this.current = passage;
    this.status.replaceChildren(
      el("b", "", `Passage ${passage.number} of ${this.pair.passages.length}. `),
      passage.says,
      el(
        "span",
        { className: "quiet", title: "How much shorter one side is to write down, given the other" },
        ` ${whole(passage.bits)} bits`,
      ),
    );
    this.panes.select(passage);
    const table = this.tables.get(passage);
    if (byReader) table?.scrollIntoView({ block: "start" });
    else table?.parentElement?.scrollTo({ top: table.offsetTop });
    this.update();
  }

  /** @param {number} by */
  step(by) {
    const next = this.pair.passages.at(((this.current?.number ?? 0) - 1 + by) % this.pair.passages.length);
    if (next) this.select(next);
  }

  /** @param {FileData} a @param {FileData} b */
  showFiles(a, b) {
    const first = this.pair.passages.find((passage) => passage.a.file === a && passage.b.file === b);
    if (first) return this.select(first);
    this.panes.showFile("a", a);
    this.panes.showFile("b", b);
  }

  toggleDismissed() {
    if (this.current?.counts) setDismissed(this.pair, this.current, !dismissedPassages(this.pair).has(this.current));
  }

  update() {
    const dismissed = dismissedPassages(this.pair);
    for (const passage of this.pair.passages) {
      this.panes.setClass(passage, "dismissed", dismissed.has(passage));
      this.tables.get(passage)?.classList.toggle("dismissed", dismissed.has(passage));
    }
    this.dismiss.textContent = this.current && dismissed.has(this.current) ? "Restore passage" : "Dismiss passage";
    this.dismiss.disabled = !this.current?.counts;
    this.panes.redraw();
  }
}

export function legend() {
  const shared = el("mark", "", "shared, but ", el("span", "changed", "pale words"), " differ");
  return el(
    "span",
    "legend small",
    shared,
    el("mark", "uncounted", "quoted, not counted"),
    el("span", "set-aside", "set aside: no evidence"),
  );
}

/** @param {Pair} pair @param {URLSearchParams} fields @returns {View} */
export function pairView(pair, fields) {
  const { a, b, evidence } = pair;
  const [way, deciding] = [navigation(pair, fields.get("via") ?? undefined), decision(pair)];
  const reader = evidence ? new Reader(pair) : undefined;
  const title = el(
    "h1",
    "",
    isolated(a.name),
    el("span", "quiet", " and "),
    isolated(b.name),
    " ",
    verdictLabel(pair),
    " ",
    el("span", "paper", statusLabel([pair])),
  );
  const manyFiles = evidence?.files.length && a.files.length + b.files.length > 2;
  const files =
    !!manyFiles &&
    disclosure(
      `${count(evidence.files.length, "file matches", "files match")}`,
      () => fileTable(pair, (...both) => reader?.showFiles(...both)),
      evidence.files.length <= 4,
    );
  const howToSee =
    "To stay small, this report does not hold this pair’s passages. To see them, run compdist compare on the two, or compdist report RESULT.json --pair A B --html FILE.";
  const node = el(
    "div",
    "pair",
    way.node,
    el(
      "header",
      "",
      el(
        "div",
        "",
        title,
        el(
          "p",
          "",
          sharedSentence(pair, (one) => one.name),
          evidence?.says.join(" "),
        ),
        el("div", "paper", notesOn([pair])),
      ),
      deciding.node,
    ),
    warningsOn([a, b]),
    el(
      "div",
      "more",
      files,
      disclosure("The figures, and what they mean", () => figures(pair), !reader),
    ),
    reader?.node ?? el("p", "notice", howToSee),
    el("p", "below", legend(), el("span", "small quiet push", data.caveat)),
  );
  const keys = {
    ...way.keys,
    ...statusKeys(() => [pair]),
    n: () => reader?.step(1),
    p: () => reader?.step(-1),
    x: () => reader?.toggleDismissed(),
    m: () => deciding.note.focus(),
  };
  const first =
    pair.passages[Number(fields.get("passage")) - 1] ??
    (preferences.byPassage ? undefined : byWeight(pair.passages)[0]) ??
    pair.passages[0];
  return { title: `${a.name} and ${b.name}`, node, keys, shown: () => reader?.show(first) };
}
