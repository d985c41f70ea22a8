// The JavaScript player of ping.py. It prints the seconds until its last move's tile was seen.
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "../duel2048/web/static/sdk/index.js";

const [url, token, duel, seconds, thinkSeconds] = process.argv.slice(2);
const client = new Client(url);
await client.useToken(token);
const live = await client.openDuel(duel);
await live.ready();

const started = performance.now();
const elapsed = () => (performance.now() - started) / 1000;
while (elapsed() < seconds) {
  await sleep(thinkSeconds * 1000);
  await live.mine.slide(["down", "left", "right", "up"].find((way) => live.mine.view.legal.includes(way)));
}
console.log(elapsed());
await live.mine.stored();
client.close();
