// Draws tiles. Given the same ids again, it moves their elements, and CSS does the sliding.

/** @import { Direction } from "../api/types" */
/** @import { Tile } from "../game/board.js" */
import { cellsOf } from "../game/board.js";
import { animate, h, setText } from "./dom.js";

const SLIDE_MS = 100; // as in board.css
// Digits that can be read across a phone's board. A tile with more than its share is written as "131K".
const DIGITS_ACROSS = 40;
const SHORT = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 0 });
const NUDGE = { up: "0 -1%", down: "0 1%", left: "-1% 0", right: "1% 0" };

/** @param {number} value a small picture of a tile */
export const chip = (value) => h("span", { class: "chip", "data-value": value }, String(value));

export class BoardView {
  /** @type {Map<number, HTMLElement>} */
  #drawn = new Map();
  #size;
  #grid;
  #cells;

  /**
   * @param {string} label
   * @param {number} size
   */
  constructor(label, size) {
    this.#size = size;
    this.#grid = h("div", { class: "grid", "aria-hidden": "true" }, ...cellsOf([], size).map(() => h("i")));
    // Screen readers get the board as a table instead.
    this.#cells = cellsOf([], size).map(() => h("td"));
    const rows = Array.from({ length: size }, (_, row) =>
      h("tr", {}, ...this.#cells.slice(row * size, (row + 1) * size)),
    );
    const table = h("table", {}, h("caption", {}, label), h("tbody", {}, ...rows));
    this.element = h("div", { class: "board" }, this.#grid, h("div", { class: "unseen" }, table));
    this.element.style.setProperty("--size", String(size));
  }

  /** @param {Tile[]} tiles */
  draw(tiles) {
    const gone = this.#drawn;
    this.#drawn = new Map();
    for (const tile of tiles) {
      const element = gone.get(tile.id) ?? this.#add();
      gone.delete(tile.id);
      this.#drawn.set(tile.id, element);
      put(element, tile.cell, this.#size);
      paint(element, tile.value, this.#size);
    }
    for (const [id, element] of gone) {
      retire(
        element,
        this.#size,
        tiles.find((tile) => tile.absorbed.includes(id)),
      );
    }
    cellsOf(tiles, this.#size).forEach((value, cell) =>
      setText(this.#cells[cell], value ? String(value) : "empty"),
    );
  }

  /** @param {Direction} direction shows that a slide was heard, and is blocked */
  nudge(direction) {
    animate(this.#grid, { translate: ["0 0", NUDGE[direction], "0 0"] }, { duration: 140 });
  }

  #add() {
    const element = this.#grid.appendChild(h("div", { class: "tile" }, h("span")));
    const timing = { duration: 130, delay: SLIDE_MS / 2, easing: "ease-out" };
    animate(element.children[0], { scale: [0.3, 1], opacity: [0, 1] }, { ...timing, fill: "backwards" });
    return element;
  }
}

/** @type {(element: HTMLElement, cell: number, size: number) => void} */
function put(element, cell, size) {
  element.style.setProperty("--row", String(Math.floor(cell / size)));
  element.style.setProperty("--col", String(cell % size));
}

/** @type {(element: HTMLElement, value: number, size: number) => void} */
function paint(element, value, size) {
  const face = element.children[0];
  const before = Number(face.getAttribute("data-value"));
  if (before === value) return;
  face.setAttribute("data-value", String(value));
  const text = String(value).length * size > DIGITS_ACROSS ? SHORT.format(value) : String(value);
  face.setAttribute("data-digits", String(text.length));
  face.textContent = text;
  if (before) animate(face, { scale: [1, 1.14, 1] }, { duration: 160, delay: SLIDE_MS / 2 });
}

/**
 * @param {HTMLElement} element
 * @param {number} size
 * @param {Tile} [heir] the tile that it merged into, under which it slides
 */
async function retire(element, size, heir) {
  element.classList.add("leaving");
  if (heir) put(element, heir.cell, size);
  await animate(element, { opacity: [1, heir ? 1 : 0] }, { duration: SLIDE_MS });
  element.remove();
}
