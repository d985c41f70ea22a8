// The part of `GET /config` that is needed before anything is drawn. It comes in the page.

/** @import { Config } from "./types" */

/** @type {Config["site"] & Pick<Config, "private" | "join_code" | "oidc">} */
export const site = JSON.parse(document.getElementById("site")?.textContent ?? "");
