export * from "../../../sdk/board.js";
