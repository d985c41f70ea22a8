export * from "../../../sdk/timers.js";
