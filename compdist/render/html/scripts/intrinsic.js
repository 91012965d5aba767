// Each document's text, with the passages that do not fit marked and numbered as in its chart.

import { data } from "./data.js";
import { disclosure, find, findAll } from "./dom.js";
import { unfoldForPrinting } from "./print.js";
import { badge, drawText } from "./sheet.js";
import { textOf } from "./text_file.js";

const FOLD_ABOVE = 30_000; // characters

/** @param {HTMLElement} section */
function openText(section) {
  const details = section.querySelector("details");
  details?.setAttribute("open", "");
  details?.dispatchEvent(new Event("toggle"));
}

/**
 * Scrolls to the line that holds an offset, opening the folds on the way.
 * @param {HTMLElement} section
 * @param {number} offset
 */
function showOffset(section, offset) {
  openText(section);
  for (;;) {
    const line = findAll(".line", section).findLast((one) => Number(one.dataset.start) <= offset);
    if (line?.nextElementSibling instanceof HTMLButtonElement) {
      line.nextElementSibling.click();
      continue;
    }
    section.querySelector(".pointed")?.classList.remove("pointed");
    line?.classList.add("pointed");
    return line?.scrollIntoView({ block: "center" });
  }
}

function showLinkedPassage() {
  const [id, number] = location.hash.match(/(?<=^#)lead-(\d+)-\d+$/) ?? [];
  const section = findAll(".document")[Number(number) - 1];
  if (!id || !section) return;
  openText(section);
  section.querySelector(".pointed")?.classList.remove("pointed");
  const line = document.getElementById(id)?.closest(".line");
  line?.classList.add("pointed");
  line?.scrollIntoView({ block: "center" });
}

findAll(".document").forEach((section, at) => {
  const { passages, length } = data.documents[at];
  if (data.documents[at].text === null) return;
  const draw = () => {
    const text = textOf(data.documents[at]);
    const highlights = passages.map(([start, end], index) => {
      return {
        start,
        end,
        className: "",
        badge: Object.assign(badge(index + 1), { id: `lead-${at + 1}-${index + 1}` }),
      };
    });
    return text && drawText(text, highlights, FOLD_ABOVE);
  };
  const holder = find(".holder", section);
  holder.append(disclosure("The text (grey was not judged)", draw, "open" in holder.dataset));
  const plot = section.querySelector(".reach");
  plot?.addEventListener("click", (event) => {
    const { left, width } = plot.getBoundingClientRect();
    if (event instanceof MouseEvent) showOffset(section, (length * (event.clientX - left)) / width);
  });
});
addEventListener("hashchange", showLinkedPassage);
showLinkedPassage();
unfoldForPrinting();
