// A report, an act, a notice, an appeal and a reversal, through the packed SDK.
import assert from "node:assert/strict";
import { Client } from "duel2048";

const [url, token] = process.argv.slice(2);
const [mo, ada, bob] = [new Client(url), new Client(url), new Client(url)];
await mo.useToken(token);
const [player] = await Promise.all([ada.guest(), bob.guest()]);
const first = async (rows) => (await rows.next()).value;

await assert.rejects(
  ada.moderation.onCase(() => {}),
  { code: "forbidden" },
);
let announce;
const announced = new Promise((resolve) => (announce = resolve));
await mo.moderation.onCase(announce);
const report = await bob.moderation.report(player.id, "Rude.");
assert.equal((await announced).id, report.id);

const told = new Promise((resolve) => ada.moderation.onNotice(resolve));
const act = await mo.moderation.act({ act: "warn", target: player.id, reason: "Rude.", message: "Be kind." });
assert.deepEqual(await told, await first(ada.moderation.notices()));
const appeal = await ada.moderation.appeal(await told, "I was kind.");
const ids = [];
for await (const { id } of mo.moderation.cases({ player: player.username })) ids.push(id);
assert.deepEqual(ids, [report.id, appeal.id]);
assert.deepEqual(await mo.moderation.reverse(act, "They were."), await first(mo.moderation.acts()));
for (const client of [mo, ada, bob]) client.close();
