/** @import { Timeline } from "./timeline.js" */
import { button } from "../../ui/buttons.js";
import { fill, h, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { onKey } from "../../ui/keys.js";

const SPEEDS = [1, 2, 4, 16];

/**
 * Play, step and seek.
 * @param {Timeline} timeline
 * @param {() => string} whereabouts the playhead's place, in words
 * @param {AbortSignal} signal
 */
export function transport(timeline, whereabouts, signal) {
  /** @param {number} moves */
  const step = (moves) => timeline.seek(timeline.position + moves);
  const toggle = button("Play", () => (timeline.playing ? timeline.pause() : timeline.play()), {
    tone: "primary",
    iconOnly: true,
  });
  const slider = h("input", {
    type: "range",
    max: timeline.end,
    "aria-label": "Position",
  });
  slider.addEventListener("input", () => timeline.seek(slider.valueAsNumber));
  const speed = h(
    "button",
    { type: "button", class: "button plain square", title: "Speed", onclick: changeSpeed },
    "1×",
  );
  const place = h("span", { class: "place" });

  function changeSpeed() {
    timeline.speed = SPEEDS[(SPEEDS.indexOf(timeline.speed) + 1) % SPEEDS.length];
    speed.textContent = `${timeline.speed}×`;
  }

  function draw() {
    slider.valueAsNumber = timeline.position;
    slider.ariaValueText = whereabouts();
    setText(place, whereabouts());
    const label = timeline.playing ? "Pause" : "Play";
    if (toggle.ariaLabel !== label) fill(toggle, icon(timeline.playing ? "pause" : "play"));
    toggle.ariaLabel = toggle.title = label;
  }

  onKey(({ key }) => {
    if (key === "ArrowLeft") step(-1);
    if (key === "ArrowRight") step(1);
  }, signal);
  timeline.changed.on(draw, signal);
  signal.addEventListener("abort", () => timeline.pause());
  toggle.autofocus = true;
  draw();

  const back = button("Previous move", () => step(-1), { icon: "back", iconOnly: true });
  const forward = button("Next move", () => step(1), { icon: "forward", iconOnly: true });
  return h("div", { class: "transport" }, slider, back, toggle, forward, place, speed);
}
