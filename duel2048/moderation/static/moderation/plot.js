// The time before each move, on a logarithmic scale: both 20 ms and 20 s must be readable.
const MARGIN = { left: 48, right: 8, top: 8, bottom: 22 };
const LOWEST_MS = 5;
const HIGHEST_MS = 20_000;
const LINES = { "10 ms": 10, "0.1 s": 100, "1 s": 1000, "10 s": 10_000 };

export class Plot {
  #canvas;
  #gaps;
  #dots = null; // drawn once for each size and theme, as a game can have very many
  #marked = -1;

  constructor(canvas, gaps, onPick) {
    this.#canvas = canvas;
    this.#gaps = gaps;
    canvas.addEventListener("click", ({ offsetX }) => {
      onPick(Math.floor(((offsetX - MARGIN.left) / this.#width) * gaps.length));
    });
    new ResizeObserver(() => this.#draw()).observe(canvas);
    new MutationObserver(() => this.#draw()).observe(document.documentElement, { attributes: true });
  }

  mark(index) {
    this.#marked = index;
    if (!this.#dots) return;
    const pen = this.#canvas.getContext("2d");
    pen.putImageData(this.#dots, 0, 0);
    if (index < 0) return;
    pen.fillStyle = "#e2571e";
    pen.fillRect(this.#x(index) - 0.5, MARGIN.top, 1, this.#height);
    pen.fillRect(this.#x(index) - 3, this.#y(this.#gaps[index]) - 3, 6, 6);
  }

  get #width() {
    return this.#canvas.clientWidth - MARGIN.left - MARGIN.right;
  }

  get #height() {
    return this.#canvas.clientHeight - MARGIN.top - MARGIN.bottom;
  }

  #x(index) {
    return MARGIN.left + ((index + 0.5) / this.#gaps.length) * this.#width;
  }

  #y(ms) {
    const shown = Math.max(LOWEST_MS, Math.min(HIGHEST_MS, ms));
    return MARGIN.top + (Math.log(HIGHEST_MS / shown) / Math.log(HIGHEST_MS / LOWEST_MS)) * this.#height;
  }

  #draw() {
    const canvas = this.#canvas;
    const colour = (name) => getComputedStyle(canvas).getPropertyValue(name);
    if (!canvas.clientWidth) return;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = "12px sans-serif";
    pen.textAlign = "right";
    for (const [label, ms] of Object.entries(LINES)) {
      pen.fillStyle = colour("--hairline-color");
      pen.fillRect(MARGIN.left, this.#y(ms), this.#width, 1);
      pen.fillStyle = colour("--body-quiet-color");
      pen.fillText(label, MARGIN.left - 6, this.#y(ms) + 4);
    }
    pen.fillText("last move", MARGIN.left + this.#width, canvas.clientHeight - 4);
    pen.textAlign = "left";
    pen.fillText("first move", MARGIN.left, canvas.clientHeight - 4);
    pen.fillStyle = colour("--link-fg");
    const size = this.#gaps.length < 300 ? 4 : 2;
    this.#gaps.forEach((ms, index) => pen.fillRect(this.#x(index) - size / 2, this.#y(ms) - size / 2, size, size));
    this.#dots = pen.getImageData(0, 0, canvas.width, canvas.height);
    this.mark(this.#marked);
  }
}
