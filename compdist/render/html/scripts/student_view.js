// One submission: whether it was compared, and every pair that it is in.

import { el, isolated, section, table } from "./dom.js";
import { groupLink, studentLink } from "./links.js";
import { runs } from "./model.js";
import { pairTable } from "./pair_table.js";
import { coverageSummary, sourcesView } from "./sources.js";
import { count, listed, whole } from "./words.js";

/** @import {Submission} from "./model.js" */

/** @param {Submission} submission @returns {[Standing | "unread", string]} */
export function standingOf({ compared, notes, pairs, group }) {
  if (!compared) return ["unread", "not compared"];
  const [flags, leads] = ["flag", "lead"].map((standing) => pairs.filter((pair) => pair.standing === standing).length);
  const warned = notes.some((note) => note.warning) ? "; see the note" : "";
  if (flags || group) return ["flag", `stands out${flags ? ` in ${count(flags, "pair")}` : ""}${warned}`];
  if (leads) return ["lead", `worth a look in ${count(leads, "pair")}${warned}`];
  return [warned ? "unread" : "none", `compared; nothing stands out${warned}`];
}

/** @param {Submission} submission */
function pairsSection(submission) {
  const { pairs, run } = submission;
  const isCut = run.pairs.length < run.facts.totalPairs;
  const others =
    isCut &&
    el(
      "p",
      "quiet small",
      `This report holds ${whole(run.pairs.length)} of the run’s ${count(run.facts.totalPairs, "pair")}.`,
    );
  return section(
    "Pairs",
    pairs.length ? pairTable(pairs, { of: submission }) : el("p", "", "It is in none of the listed pairs."),
    others,
  );
}

/** @param {Submission} submission @returns {View} */
export function studentView(submission) {
  const { name, people, files, notes, group, run, compared, earlier } = submission;
  const [standing, says] = standingOf(submission);
  const isSuspect = run.facts.command === "check" && submission.pairs.some((pair) => pair.a === submission);
  const elsewhere = runs.flatMap((other) => (other !== run && other.byKey.get(submission.key)) || []);
  const fileRows = files.map((file) => el("tr", "", el("td", "", isolated(file.path)), el("td", "", file.language)));
  const node = el(
    "div",
    "page",
    run.facts.scope && el("p", "kicker", isolated(run.facts.scope)),
    el("h1", "", isolated(name), " ", el("span", `verdict ${standing}`, says)),
    el(
      "p",
      "quiet",
      listed(people.filter((person) => person !== name).map(isolated)),
      earlier && !isSuspect && " Given with --against.",
    ),
    !compared &&
      el(
        "p",
        "notice strong",
        "Nothing that could be read was handed in, so this report says nothing about this work.",
      ),
    notes.map((note) => el("p", note.warning ? "notice" : "quiet", note.text)),
    group &&
      group.members.length > 2 &&
      el("p", "", "It is in ", el("a", { href: groupLink(submission) }, `a group of ${group.members.length}`), "."),
    isSuspect && el("section", "", coverageSummary(submission), sourcesView(submission)),
    compared && pairsSection(submission),
    files.length > 0 && section("What was compared", el("div", "scroller", table(["File", "Read as"], fileRows))),
    elsewhere.length > 0 &&
      section(
        "Other assignments",
        el(
          "ul",
          "",
          elsewhere.map((one) =>
            el(
              "li",
              "",
              el("a", { href: studentLink(one) }, isolated(one.run.facts.scope ?? "")),
              `: ${standingOf(one)[1]}`,
            ),
          ),
        ),
      ),
  );
  return { title: name, node };
}
