// The search box: it says of each person found whether they stand out, are clear, or were not compared.

import { el, findAll, isolated } from "./dom.js";
import { studentLink } from "./links.js";
import { runs } from "./model.js";
import { NameIndex } from "./names.js";
import { standingOf } from "./student_view.js";
import { whole } from "./words.js";

/** @import {Submission} from "./model.js" */

const MOST_FOUND = 20;
const MOST_SUGGESTED = 4;

/** @type {ReturnType<typeof standingOf>[0][]} */
const BY_URGENCY = ["flag", "lead", "unread", "none"];

/**
 * One for each person. In a course it leads to the assignment that most needs a look.
 * @param {Submission[]} submissions
 */
function hits(submissions) {
  const urgency = (/** @type {Submission} */ one) => BY_URGENCY.indexOf(standingOf(one)[0]);
  return [...new Set(submissions.map((one) => one.key))].map((key) => {
    const own = runs.flatMap((run) => run.byKey.get(key) ?? []).sort((x, y) => urgency(x) - urgency(y));
    const [standing, says] = standingOf(own[0]);
    const alike = own.filter((one) => urgency(one) === urgency(own[0])).length;
    const scope = own[0].run.facts.scope;
    const where = scope && el("span", "quiet", " · ", isolated(scope), alike > 1 && ` and ${alike - 1} more`);
    return el(
      "a",
      { href: studentLink(own[0]) },
      el("span", "", isolated(own[0].name), where),
      el("span", `verdict ${standing}`, says),
    );
  });
}

export function searchBox() {
  /** @type {NameIndex<Submission> | undefined} */
  let index;
  const placeholder = "Find a name, login or number";
  const input = el("input", {
    type: "search",
    id: "search",
    placeholder,
    ariaLabel: placeholder,
    ariaKeyShortcuts: "/",
    autocomplete: "off",
  });
  const results = el("div", { id: "found", role: "status" });
  const close = () => {
    input.value = "";
    results.replaceChildren();
  };
  input.oninput = () => {
    index ??= new NameIndex(
      runs.flatMap((run) => run.submissions),
      (one) => [one.key, ...one.people],
      (one) => one.files.map((file) => file.path),
    );
    const found = hits(index.find(input.value));
    const near = found.length ? [] : hits(index.suggest(input.value)).slice(0, MOST_SUGGESTED);
    results.replaceChildren(...found.slice(0, MOST_FOUND));
    if (found.length > MOST_FOUND) results.append(el("p", "quiet", `And ${whole(found.length - MOST_FOUND)} more.`));
    if (!found.length && input.value.trim()) {
      results.append(
        el("p", "", `Nobody in this report has that name.${near.length ? " These are spelt nearly so:" : ""}`),
        ...near,
      );
    }
  };
  const box = el("div", { className: "search", role: "search" }, input, results);
  box.onkeydown = (event) => {
    const stops = [input, ...findAll("a", results)];
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (by) stops[stops.indexOf(/** @type {HTMLElement} */ (event.target)) + by]?.focus();
    else if (event.key === "Enter" && event.target === input) stops[1]?.click();
    else if (event.key === "Escape") {
      close();
      input.blur();
    } else return;
    event.preventDefault();
  };
  results.onclick = ({ target }) => void (target instanceof Element && target.closest("a") && setTimeout(close));
  return box;
}
