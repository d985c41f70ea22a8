/** @import { Config } from "./types" */
import { api } from "./http.js";

/** @type {Config | undefined} */
let config;

/** @returns {Promise<Config>} the server's rules, read once */
export const loadConfig = async () => (config ??= await api("GET", "/config"));
