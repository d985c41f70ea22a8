import { svg } from "./dom.js";

// Strokes on a 24-unit grid.
const PATHS = {
  back: "M15 5l-7 7 7 7",
  bolt: "M13.5 2.5L5 13.5h6l-1 8 9-11.5h-6.5z",
  calendar: "M4 6h16v14H4zM4 10.5h16M8.5 3.5v4M15.5 3.5v4",
  check: "M5 12.5l4.5 4.5L19 7.5",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  cross: "M6 6l12 12M18 6L6 18",
  download: "M12 4v11m-5-4l5 5 5-5M5 20h14",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  forward: "M9 5l7 7-7 7",
  friends:
    "M12.5 8a3.5 3.5 0 1 1-7 0 3.5 3.5 0 0 1 7 0zM2.5 20a6.5 5.5 0 0 1 13 0M16 4.7a3.5 3.5 0 0 1 0 6.6M18.5 15.2a6 5.5 0 0 1 3 4.8",
  ghost: "M5 20.5V10.5a7 7 0 0 1 14 0v10l-3.5-2.5-3.5 2.5-3.5-2.5zM9.5 10v1.5M14.5 10v1.5",
  help: "M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0zM9.5 9.5a2.5 2.5 0 1 1 3.8 2.1c-.8.5-1.3 1-1.3 1.9M12 16.8v.1",
  pause: "M8.5 5v14M15.5 5v14",
  play: "M8 5l11 7-11 7z",
  plus: "M12 5v14M5 12h14",
  podium: "M9 20V5h6v15M9 10H3v10h18v-7h-6",
  screen: "M3 5h18v11H3zM12 16v4M8 20h8",
  share: "M12 15V3.5M8 7l4-4 4 4M5 12v8h14v-8",
  tiles: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  undo: "M8.5 4.5L4 9l4.5 4.5M4 9h10.5a5.25 5.25 0 0 1 0 10.5H10",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));
