// Paints a heat map that is too large for a table. A cell is read out by pointer, by arrow keys, or by naming
// its files.

import { data } from "./data.js";
import { find, findAll, isolated } from "./dom.js";
import { NameIndex } from "./names.js";
import { unfoldForPrinting } from "./print.js";

/** @type {Record<string, [number, number]>} */
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {HTMLCanvasElement} canvas @param {NonNullable<PageData["heatMap"]>} heatMap */
function start(canvas, { ids, cells, steps, low, high }) {
  const [size, bytes] = [ids.length, atob(cells)];
  const index = new NameIndex([...ids.keys()], (at) => [ids[at]]);
  let place = [0, 0];

  // Only opacity is painted. The colour is the page's, so that it follows dark mode.
  function paint() {
    canvas.width = canvas.height = size;
    const colour = getComputedStyle(canvas).color.match(/\d+/g)?.slice(0, 3).map(Number) ?? [];
    const image = new ImageData(size, size);
    for (let at = 0; at < size * size; at++) {
      image.data.set(colour, 4 * at);
      image.data[4 * at + 3] = (255 * (high - bytes.charCodeAt(at) / steps)) / Math.max(high - low, 1 / steps);
    }
    canvas.getContext("2d")?.putImageData(image, 0, 0);
  }

  /** @param {number[]} wanted the row and the column */
  function read(...wanted) {
    place = wanted.map((at) => Math.min(Math.max(Math.floor(at), 0), size - 1));
    const [row, column] = place;
    const distance = (bytes.charCodeAt(row * size + column) / steps).toFixed(2);
    find("#readout").replaceChildren(`${distance} between `, isolated(ids[row]), " and ", isolated(ids[column]));
    const cursor = find("#cursor");
    cursor.hidden = false;
    cursor.style.setProperty("--row", `${(100 * (row + 0.5)) / size}%`);
    cursor.style.setProperty("--column", `${(100 * (column + 0.5)) / size}%`);
  }

  canvas.onpointermove = canvas.onpointerdown = ({ offsetX, offsetY }) =>
    read((size * offsetY) / canvas.clientHeight, (size * offsetX) / canvas.clientWidth);
  canvas.onkeydown = (event) => {
    if (!(event.key in MOVES)) return;
    event.preventDefault();
    read(...place.map((at, axis) => at + MOVES[event.key][axis]));
  };
  findAll("#heat input").forEach((input, axis) => {
    input.oninput = () => {
      const query = input instanceof HTMLInputElement ? input.value : "";
      const [found] = ids.includes(query) ? [ids.indexOf(query)] : index.find(query);
      if (found !== undefined) read(...place.with(axis, found));
      else if (query) find("#readout").replaceChildren("No file has that name.");
    };
  });
  matchMedia("(prefers-color-scheme: dark)").onchange = paint;
  paint();
}

const canvas = document.querySelector("canvas");
if (canvas && data.heatMap) start(canvas, data.heatMap);
unfoldForPrinting();
