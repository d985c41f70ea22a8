import { client } from "./client.js";

export const { socket } = client;
