// The tab's title: the screen's name, after a count of what waits for an answer.

import { site } from "../api/site.js";

let name = "";
let waiting = 0;

function draw() {
  if (name) document.title = `${waiting ? `(${waiting}) ` : ""}${name} · ${site.name}`;
}

/** @param {string} title */
export function setTitle(title) {
  name = title;
  draw();
}

/** @param {number} count */
export function countInTitle(count) {
  waiting = count;
  draw();
}
