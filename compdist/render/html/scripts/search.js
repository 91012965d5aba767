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

/** @param {Submission} submission */
function hit(submission) {
  const [standing, says] = standingOf(submission);
  const { scope } = submission.run.facts;
  const who = el("span", "", isolated(submission.name), scope && el("span", "quiet", " · ", isolated(scope)));
  return el("a", { href: studentLink(submission) }, who, el("span", `verdict ${standing}`, says));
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
    const found = index.find(input.value);
    const near = found.length ? [] : index.suggest(input.value).slice(0, MOST_SUGGESTED);
    results.replaceChildren(...found.slice(0, MOST_FOUND).map(hit));
    if (found.length > MOST_FOUND) results.append(el("p", "quiet", `And ${whole(found.length - MOST_FOUND)} more.`));
    if (!found.length && input.value.trim()) {
      results.append(
        el("p", "", `Nobody in this report has that name.${near.length ? " These are spelt nearly so:" : ""}`),
        ...near.map(hit),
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
