// Steps through the positions that the server worked out for a game.
import "./analysis.js";
import { Plot } from "./plot.js";

const LONGEST_WAIT_MS = 1000;
const SHORTEST_WAIT_MS = 30;
const ACTIONS = { u: "up", d: "down", l: "left", r: "right", z: "undo", c: "continue" };

const { size, boards, scores, moves, actions, times } = JSON.parse(document.getElementById("frames").textContent);
const last = scores.length - 1;
const gaps = times.slice(0, last).map((ms, index) => ms - (times[index - 1] ?? 0));

const root = document.getElementById("replay");
const board = root.querySelector(".board");
const slider = root.querySelector("input");
const playButton = root.querySelector("[data-go=play]");
const cells = Array.from({ length: size * size }, () => board.appendChild(document.createElement("div")));
const plot = new Plot(root.querySelector("canvas"), gaps, (index) => goTo(index + 1));

let move = 0;
let timer = null;

const number = (value) => value.toLocaleString("en");
const boardAt = (at) => boards.slice(at * cells.length, (at + 1) * cells.length);

function caption() {
  const score = `Score ${number(scores[move])}`;
  // A blocked slide or a "continue" is a step here, but no move.
  const total = number(moves[last]);
  if (move === 0) return `Start of ${total} moves · ${score}`;
  const action = ACTIONS[actions[move - 1]];
  const blocked = action !== "continue" && boardAt(move) === boardAt(move - 1) ? " (nothing moved)" : "";
  const wait = gaps[move - 1] ? `after ${gaps[move - 1] / 1000} s` : "sent with the one before";
  return `Move ${number(moves[move])} of ${total}: ${action}${blocked}, ${wait} · ${score}`;
}

function show(wanted) {
  move = Math.max(0, Math.min(last, wanted));
  cells.forEach((cell, index) => {
    const power = parseInt(boardAt(move)[index], 36);
    cell.textContent = power ? 2 ** power : "";
    cell.style.setProperty("--power", power);
    cell.style.setProperty("--digits", cell.textContent.length || 1);
  });
  board.ariaLabel = `The board, row by row: ${cells.map((cell) => cell.textContent || "empty").join(", ")}`;
  root.querySelector("output").value = caption();
  slider.value = move;
  plot.mark(move - 1);
}

function pause() {
  clearTimeout(timer);
  timer = null;
  playButton.textContent = "Play";
}

// At the player's own speed, with long pauses cut short.
function play() {
  if (move === last) return pause();
  playButton.textContent = "Pause";
  timer = setTimeout(
    () => {
      show(move + 1);
      play();
    },
    Math.max(SHORTEST_WAIT_MS, Math.min(LONGEST_WAIT_MS, gaps[move])),
  );
}

function goTo(wanted) {
  pause();
  show(wanted);
}

const commands = {
  first: () => goTo(0),
  back: () => goTo(move - 1),
  on: () => goTo(move + 1),
  last: () => goTo(last),
  play: () => {
    if (timer !== null) return pause();
    show(move === last ? 0 : move);
    play();
  },
};
for (const button of root.querySelectorAll("[data-go]")) {
  button.addEventListener("click", commands[button.dataset.go]);
}
root.addEventListener("click", ({ target }) => target.dataset.before && goTo(target.dataset.before - 1));
document.addEventListener("keydown", (event) => {
  if (event.target === slider || event.altKey || event.metaKey) return;
  ({ ArrowLeft: commands.back, ArrowRight: commands.on })[event.key]?.();
});
root.style.setProperty("--size", size);
slider.max = last;
slider.addEventListener("input", () => goTo(slider.valueAsNumber));
show(last);
