import { client } from "./client.js";

export const serverNow = client.clock.now.bind(client.clock);
export const msUntil = client.clock.msUntil.bind(client.clock);
