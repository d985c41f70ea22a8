export * from "../../../sdk/topic.js";
