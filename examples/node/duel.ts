// Plays one duel as a new guest: node build/duel.js [server URL] [invite code]
import { on } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import createClient from "openapi-fetch";
import WebSocket from "ws";
import type { components, paths } from "./api.js";

type Schemas = components["schemas"];
type Frame =
  | { type: "hello" }
  | { type: "duel"; duel: Schemas["Duel"] }
  | ({ type: "game" } & Schemas["Played"])
  | ({ type: "error" } & Schemas["Problem"]);

const [baseUrl = "http://127.0.0.1:8000", code] = process.argv.slice(2);
const api = createClient<paths>({ baseUrl });

function choose(game: Schemas["Game"]): Schemas["Direction"] | undefined {
  return (["down", "left", "right", "up"] as const).find((slide) => game.legal.includes(slide));
}

async function ok<T>(call: Promise<{ data?: T; error?: Schemas["Problem"]; response: Response }>): Promise<T> {
  const { data, error, response } = await call;
  if (data === undefined) throw new Error(error?.detail ?? `${response.url} answered ${response.status}.`);
  return data;
}

async function main() {
  const { token, user } = await ok(api.POST("/api/v1/auth/guest"));
  const headers = { Authorization: `Bearer ${token}` };
  const socket = new WebSocket(new URL("/ws/v1", baseUrl.replace(/^http/, "ws")), { headers });
  socket.on("close", (closeCode) => fail(new Error(`The socket closed with code ${closeCode}.`)));

  let game: Schemas["Game"];
  const move = (latest = game) => {
    game = latest;
    const action = choose(game);
    if (action) socket.send(JSON.stringify({ type: "input", game: game.id, seq: game.seq + 1, actions: [action] }));
  };

  let status: Schemas["DuelStatus"] | undefined;
  let readying: NodeJS.Timeout | undefined;
  for await (const [data] of on(socket, "message")) {
    const frame: Frame = JSON.parse(data);
    if (frame.type === "hello") {
      // Either way, the duel arrives on the socket.
      if (code) await ok(api.POST("/api/v1/invites/{code}/accept", { headers, params: { path: { code } } }));
      else console.log(`Invite: ${(await ok(api.POST("/api/v1/invites", { headers }))).url}`);
    } else if (frame.type === "duel" && frame.duel.status !== status) {
      const { duel } = frame;
      status = duel.status;
      clearInterval(readying);
      if (status === "waiting") {
        const ready = () => ok(api.POST("/api/v1/duels/{id}/ready", { headers, params: { path: { id: duel.id } } }));
        await ready();
        readying = setInterval(() => ready().catch(fail), 20_000); // it lapses after 30 seconds
      } else if (status === "active" && duel.game) {
        move(duel.game); // too early, so the refusal says how long the countdown has left
      } else {
        const outcome = duel.winner === null ? "Nobody won" : duel.winner === user.id ? "You won" : "You lost";
        const scores = duel.players.map((player) => `${player.user.username} ${player.score}`);
        console.log(`${outcome} (${duel.reason}): ${scores.join(", ")}. Duel ${duel.id}`);
        return;
      }
    } else if (frame.type === "game") {
      move(frame.game);
    } else if (frame.type === "error") {
      if (!frame.game && !frame.retry_after_ms) throw new Error(frame.detail);
      await sleep(frame.retry_after_ms ?? 0); // the countdown, the duel's pace or a rate limit
      move(frame.game);
    }
  }
}

function fail(error: Error): never {
  console.error(error.cause instanceof Error ? `Cannot reach ${baseUrl}: ${error.cause.message}` : error.message);
  process.exit(1);
}

await main().catch(fail);
process.exit(0);
