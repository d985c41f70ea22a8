// Only compiled. Each expected error shows that a type is there, and is not `any`.
import { Client } from "duel2048";
import type { Duel, FeedFrame } from "duel2048/api";

const client = new Client("https://duel.example");
const live = await client.startDuel({ house: "casual", mode: "mini" });
const duel: Duel = await live.result();
const frame: FeedFrame = { type: "feed", duel };
const time: string = (await client.socket.request({ type: "ping" })).server_time;

// @ts-expect-error
await client.startDuel({ house: "grandmaster" });
// @ts-expect-error
await live.mine?.move("sideways");
// @ts-expect-error
client.socket.on("progress", (event) => event.board);
// @ts-expect-error
await client.socket.request({ type: "input", game: duel.id });
// @ts-expect-error
for await (const result of client.results()) result.duel.board;
