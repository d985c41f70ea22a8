// Scores against time, a line for each player.

/** @import { Attributes } from "./dom.js" */
import { fill, h, setText, svg } from "./dom.js";
import { number } from "./format.js";

/** @typedef {[x: number, score: number]} Point */

const MOST_POINTS = 400;

export class RacePlot {
  #lines = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" });
  #heads = h("div");
  #pins = h("div");
  #cursor = h("i", { class: "plot-cursor", hidden: true });
  #scale = [h("span"), h("span"), h("span", {}, "0")];
  #ends = [h("span"), h("span")];
  #formatX;
  #width = 1;
  #height = 1;

  /**
   * @param {string} label
   * @param {(x: number) => string} formatX
   */
  constructor(label, formatX) {
    this.#formatX = formatX;
    this.element = h(
      "div",
      { class: "plot", role: "img", "aria-label": label },
      h("div", { class: "plot-scale" }, ...this.#scale),
      h("div", { class: "plot-area" }, this.#lines, this.#cursor, this.#pins, this.#heads),
      h("div", { class: "plot-ends" }, ...this.#ends),
    );
  }

  /**
   * @param {Point[][]} series none of them empty
   * @param {number} width the largest x
   */
  draw(series, width) {
    const best = series.flat().reduce((most, [, score]) => Math.max(most, score), 0);
    [this.#width, this.#height] = [Math.max(width, 1), roundUp(best)];
    setText(this.#scale[0], number(this.#height));
    setText(this.#scale[1], number(this.#height / 2));
    setText(this.#ends[0], this.#formatX(0));
    setText(this.#ends[1], this.#formatX(width));
    fill(this.#lines, ...series.map((points, side) => this.#line(points, side)).reverse());
    this.mark(series.map((points) => points[points.length - 1]));
  }

  /**
   * Put a marker on each line that has a point.
   * @param {(Point | null)[]} points
   * @param {number} [x] where to stand the cursor
   */
  mark(points, x) {
    const heads = points.map(
      (point, side) => point && this.#marker(point, { class: "plot-head", "data-side": side }),
    );
    fill(this.#heads, ...heads.reverse());
    this.#cursor.hidden = x === undefined;
    this.#cursor.style.left = `${this.#locate([x ?? 0, 0])[0]}%`;
  }

  /** @param {{point: Point, attributes: Attributes}[]} pins marks that stay as the cursor moves */
  pin(pins) {
    fill(
      this.#pins,
      ...pins.map(({ point, attributes }) => this.#marker(point, { class: "plot-pin", ...attributes })),
    );
  }

  /** @type {(point: Point, attributes: Attributes) => HTMLElement} */
  #marker(point, attributes) {
    const marker = h("i", attributes);
    const [left, top] = this.#locate(point);
    Object.assign(marker.style, { left: `${left}%`, top: `${top}%` });
    return marker;
  }

  /** @type {(points: Point[], side: number) => SVGElement} */
  #line(points, side) {
    const stride = Math.ceil(points.length / MOST_POINTS);
    const kept = points.filter((_, index) => index % stride === 0 || index === points.length - 1);
    const path = kept.map((point) => this.#locate(point));
    return svg(
      "g",
      { "data-side": side },
      svg("polygon", { points: ["0,100", ...path, `${path[path.length - 1][0]},100`].join(" ") }),
      svg("polyline", { points: path.join(" ") }),
    );
  }

  /** @param {Point} point as percentages from the top left */
  #locate([x, score]) {
    return [Math.min(x / this.#width, 1) * 100, 100 - (score / this.#height) * 100];
  }
}

/** @param {number} score up to a round number that halves neatly */
function roundUp(score) {
  const step = Math.max(100, 10 ** Math.floor(Math.log10(score)) / 2);
  return Math.max(1, Math.ceil(score / step)) * step;
}
