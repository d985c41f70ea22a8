// Plays one duel as a new guest: node build/duel.js [server URL] [invite code]
import { Client } from "duel2048";
import createClient from "openapi-fetch";
import WebSocket from "ws";
import type { components, paths } from "./api.js";

type Schemas = components["schemas"];

const [baseUrl = "http://127.0.0.1:8000", code] = process.argv.slice(2);
const api = createClient<paths>({ baseUrl });

function choose(legal: Schemas["Direction"][]): Schemas["Direction"] {
  return (["down", "left", "right"] as const).find((slide) => legal.includes(slide)) ?? "up";
}

async function ok<T>(call: Promise<{ data?: T; error?: Schemas["Problem"]; response: Response }>): Promise<T> {
  const { data, error, response } = await call;
  if (data === undefined) throw new Error(error?.detail ?? `${response.url} answered ${response.status}.`);
  return data;
}

async function host(client: Client, token: string) {
  const invite = await ok(api.POST("/api/v1/invites", { headers: { Authorization: `Bearer ${token}` } }));
  console.log(`Invite: ${invite.url}`);
  return client.awaitInvite(invite);
}

async function main() {
  const client = new Client(baseUrl, { WebSocket });
  const { token } = await ok(api.POST("/api/v1/auth/guest"));
  const me = await client.useToken(token);
  const live = await (code ? client.acceptInvite(code) : host(client, token));

  await live.ready();
  while (live.mine && live.canMove) await live.mine.move(choose(live.mine.game.legal));

  const duel = await live.result();
  const outcome = duel.winner === null ? "Nobody won" : duel.winner === me.id ? "You won" : "You lost";
  const scores = duel.players.map((player) => `${player.user.username} ${player.score}`);
  console.log(`${outcome} (${duel.reason}): ${scores.join(", ")}. Duel ${duel.id}`);
  client.close();
}

await main().catch((error: Error) => {
  console.error(error.cause instanceof Error ? `Cannot reach ${baseUrl}: ${error.cause.message}` : error.message);
  process.exit(1);
});
