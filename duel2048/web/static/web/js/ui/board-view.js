// Draws tiles. Given the same ids again, it moves their elements, and CSS does the sliding.

/** @import { Direction } from "../api/types" */
/** @import { Tile } from "../game/board.js" */
import { SIZE, cellsOf } from "../game/board.js";
import { animate, h, setText } from "./dom.js";

const SLIDE_MS = 100; // as in board.css
const NUDGE = { up: "0 -1%", down: "0 1%", left: "-1% 0", right: "1% 0" };

/** @param {number} value a small picture of a tile */
export const chip = (value) => h("span", { class: "chip", "data-value": value }, String(value));

export class BoardView {
  /** @type {Map<number, HTMLElement>} */
  #drawn = new Map();
  #grid = h("div", { class: "grid", "aria-hidden": "true" }, ...Array.from(cellsOf([]), () => h("i")));
  // Screen readers get the board as a table instead.
  #cells = Array.from(cellsOf([]), () => h("td"));

  /** @param {string} label */
  constructor(label) {
    const rows = Array.from({ length: SIZE }, (_, row) =>
      h("tr", {}, ...this.#cells.slice(row * SIZE, (row + 1) * SIZE)),
    );
    const table = h("table", {}, h("caption", {}, label), h("tbody", {}, ...rows));
    this.element = h("div", { class: "board" }, this.#grid, h("div", { class: "unseen" }, table));
  }

  /** @param {Tile[]} tiles */
  draw(tiles) {
    const gone = this.#drawn;
    this.#drawn = new Map();
    for (const tile of tiles) {
      const element = gone.get(tile.id) ?? this.#add();
      gone.delete(tile.id);
      this.#drawn.set(tile.id, element);
      put(element, tile.cell);
      paint(element, tile.value);
    }
    for (const [id, element] of gone) {
      retire(
        element,
        tiles.find((tile) => tile.absorbed.includes(id)),
      );
    }
    cellsOf(tiles).forEach((value, cell) => setText(this.#cells[cell], value ? String(value) : "empty"));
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

/** @type {(element: HTMLElement, cell: number) => void} */
function put(element, cell) {
  element.style.setProperty("--row", String(Math.floor(cell / SIZE)));
  element.style.setProperty("--col", String(cell % SIZE));
}

/** @type {(element: HTMLElement, value: number) => void} */
function paint(element, value) {
  const face = element.children[0];
  const before = Number(face.getAttribute("data-value"));
  if (before === value) return;
  face.setAttribute("data-value", String(value));
  face.setAttribute("data-digits", String(String(value).length));
  face.textContent = String(value);
  if (before) animate(face, { scale: [1, 1.14, 1] }, { duration: 160, delay: SLIDE_MS / 2 });
}

/**
 * @param {HTMLElement} element
 * @param {Tile} [heir] the tile that it merged into, under which it slides
 */
async function retire(element, heir) {
  element.classList.add("leaving");
  if (heir) put(element, heir.cell);
  await animate(element, { opacity: [1, heir ? 1 : 0] }, { duration: SLIDE_MS });
  element.remove();
}
