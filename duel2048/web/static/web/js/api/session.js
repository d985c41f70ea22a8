import { client } from "./client.js";

export const { session } = client;
