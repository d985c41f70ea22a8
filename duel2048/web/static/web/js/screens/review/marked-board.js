// A board with arrows on its edges: the better slide, and the one that was made.

/** @import { Direction } from "../../api/types" */
/** @import { Tile } from "../../game/board.js" */
import { become } from "../../game/board.js";
import { BoardView } from "../../ui/board-view.js";
import { fill, h, svg } from "../../ui/dom.js";

/** @param {Direction} direction */
export const arrow = (direction) =>
  svg(
    "svg",
    { class: "icon arrow", "data-way": direction, viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: "M4 12h16m-7-7l7 7-7 7" }),
  );

export class MarkedBoard {
  #marks = h("div", { "aria-hidden": "true" });

  /**
   * @param {string} label
   * @param {number} size
   */
  constructor(label, size) {
    this.view = new BoardView(label, size);
    this.element = h("div", { class: "marked-board" }, this.view.element, this.#marks);
  }

  /**
   * @param {number[]} cells
   * @returns {Tile[]}
   */
  show(cells) {
    const tiles = become([], cells, []);
    this.view.draw(tiles);
    return tiles;
  }

  /** @param {{best?: Direction | null, played?: Direction}} slides */
  mark(slides) {
    const marks = Object.entries(slides).map(
      ([role, way]) =>
        way &&
        h("span", { class: "slide-mark", "data-role": role, "data-way": way }, arrow(way), h("b", {}, role)),
    );
    fill(this.#marks, ...marks);
  }
}
