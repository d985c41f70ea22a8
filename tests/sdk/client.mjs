// Run by test_node.py, with a server's address. The process must end by itself once its clients are closed.
import assert from "node:assert/strict";
import { afterEach, test } from "node:test";
import { Client, memoryStore } from "duel2048";

const url = process.argv[2];
const APP = { clientId: "Test app", redirectUri: "http://127.0.0.1:1/back" };
const clients = [];
afterEach(() => clients.splice(0).forEach((client) => client.close()));

function visitor(options) {
  clients.push(new Client(url, options));
  return clients.at(-1);
}

async function guest(options) {
  const client = visitor(options);
  await client.guest();
  return client;
}

const when = (topic, holds) => new Promise((resolve) => (holds() ? resolve() : topic.on(() => holds() && resolve())));

async function reconnect({ socket }) {
  socket.drop();
  await when(socket.stateChanged, () => socket.isUp);
  await socket.request({ type: "ping" });
}

/** Where the player's browser is sent once they allow it. */
async function allowed(app, player, scope) {
  const asked = new URL(await app.beginSignIn({ ...APP, scope })).searchParams;
  return new URL((await player.api("POST", "/oauth/grants", Object.fromEntries(asked))).redirect);
}

async function quickDuel(...players) {
  const sides = await Promise.all(players.map((player) => player.quickMatch({ mode: "big" })));
  await Promise.all(sides.map((side) => side.ready()));
  return sides;
}

test("a wrong address, token or runtime is named", async () => {
  assert.throws(() => new Client("localhost:8000"), /starts with http/);
  await assert.rejects(visitor().useToken("nonsense"), { name: "ApiError", code: "unauthenticated" });
  await assert.rejects(visitor().beginSignIn({ clientId: "x" }), /redirectUri/);
  await assert.rejects(visitor().finishSignIn(), /Outside a page/);
  const client = await guest({ WebSocket: null });
  await assert.rejects(client.startDuel({ house: "casual" }), /no WebSocket/);
  assert.equal(await client.currentDuel(), null);
});

test("a sign-in takes only the answer to its own request, once", async () => {
  const [ada, app] = [await guest(), visitor()];
  assert.equal(await app.finishSignIn(APP.redirectUri), null);

  const foreign = await allowed(app, ada);
  foreign.searchParams.set("iss", "https://other.example");
  await assert.rejects(app.finishSignIn(foreign), /other\.example/);

  const answer = await allowed(app, ada);
  await assert.rejects(app.finishSignIn(await allowed(visitor(), ada)), /not begun here/);
  assert.equal(app.session.user, null);
  assert.deepEqual(await app.finishSignIn(answer), ada.session.user);
  await assert.rejects(app.finishSignIn(answer), /not begun here/);

  const { token } = app.session;
  await app.api("GET", "/me");
  await app.signOut();
  assert.equal(app.session.user, null);
  await assert.rejects(app.useToken(token), { code: "unauthenticated" });
});

test("a move that its scope does not allow is refused", async () => {
  const [ada, app] = [await guest(), visitor()];
  await app.finishSignIn(await allowed(app, ada, "read"));
  const live = await app.openGame((await ada.api("POST", "/games")).id);
  await assert.rejects(live.move(live.game.legal[0]), { code: "forbidden" });
});

test("a solo game is played across a lost connection, and follows another device", async () => {
  const ada = await guest();
  const live = await ada.startGame({ size: 5 });
  await assert.rejects(live.move("undo"), RangeError);
  for (let moves = 1; moves <= 15; moves++) {
    const moving = live.move(live.game.legal[0]);
    if (moves === 3) ada.socket.drop();
    assert.equal((await moving).moves, moves);
  }
  const { id } = live.game;
  const { game } = await ada.api("POST", `/games/${id}/inputs`, { seq: 16, actions: ["undo"] });
  await when(live.changed, () => live.game.seq === 16);
  assert.deepEqual(live.game.board, game.board);
});

test("a client on the same store sends what the last one could not", async () => {
  const store = memoryStore();
  const first = await guest({ store });
  const live = await first.startGame();
  first.socket.drop();
  live.play(live.game.legal[0]);
  first.close();
  const again = await visitor({ store }).openGame(live.game.id);
  await when(again.changed, () => again.settled);
  assert.equal(again.game.moves, 1);
});

test("an invite of any size is played, and watched across a reconnect", async () => {
  const [ada, bob, watcher] = [await guest(), await guest(), visitor()];
  const invite = await ada.api("POST", "/invites", { mode: "big" });
  const sides = await Promise.all([ada.awaitInvite(invite), bob.acceptInvite(` ${invite.url}. `)]);
  const { id } = sides[0].duel;
  const glance = new AbortController();
  const [watched] = await Promise.all([watcher.openDuel(id), watcher.openDuel(id, glance.signal)]);
  await Promise.all(sides.map((side) => side.ready()));
  assert.ok(sides[0].canMove && sides[0].msLeft > 0 && sides[0].msLeft <= 180_000);

  await reconnect(watcher);
  glance.abort();
  await watcher.socket.request({ type: "ping" });
  await sides[0].mine.move(sides[0].mine.game.legal[0]);
  await when(watched.changed, () => watched.sides.some((side) => side.moves === 1));
  await sides[1].resign();
  assert.equal((await watched.result()).winner, ada.session.user.id);
  assert.equal(await ada.currentDuel(), null);
});

test("players react, and a rematch is withdrawn, agreed and declined", async () => {
  const [ada, bob] = [await guest(), await guest()];
  const invite = await ada.api("POST", "/invites");
  let [hers, his] = await Promise.all([ada.awaitInvite(invite), bob.acceptInvite(invite.code)]);
  const start = () => Promise.all([hers.ready(), his.ready(), reconnect(bob)]);
  const offerIs = (wanted) => when(his.changed, () => his.sides[1].wants_rematch === wanted);
  await start();
  const heard = new Promise((resolve) => his.reacted.on(resolve));
  await hers.react("👍");
  assert.equal((await heard).emoji, "👍");
  await assert.rejects(ada.rematch(hers.duel), { code: "not_finished" });
  await hers.resign();

  const leaving = new AbortController();
  const left = assert.rejects(ada.rematch(hers.duel, leaving.signal), { name: "AbortError" });
  await offerIs(true);
  leaving.abort();
  await Promise.all([left, offerIs(false)]);

  const { id } = hers.duel;
  [hers, his] = await Promise.all([ada.rematch({ id }), bob.rematch({ id })]);
  assert.deepEqual([hers.duel.previous, hers.duel.id], [id, his.duel.id]);
  await start();
  await hers.resign();
  const declined = assert.rejects(ada.rematch(hers.duel), { code: "duel_closed" });
  await offerIs(true);
  await his.act("DELETE", "rematch");
  await declined;
});

test("the daily game, a ghost, people and lists are in reach", async () => {
  const [ada, bob, cy] = [await guest(), await guest(), await guest()];
  const daily = await ada.startGame({ daily: true });
  assert.equal((await daily.move(daily.game.legal[0])).moves, 1);
  assert.equal((await ada.startGame({ daily: true })).game.id, daily.game.id);
  await assert.rejects(daily.move("undo"), RangeError);

  const house = await ada.startDuel({ house: "beginner" });
  await house.ready();
  await house.resign();
  assert.equal((await bob.startDuel({ ghost: house.mine.game.id })).duel.kind, "ghost");

  const names = [bob, cy].map((other) => other.session.user.username);
  for (const name of names) await ada.people.follow(name);
  const paged = [];
  for await (const { user } of ada.list("/me/following?limit=1")) paged.push(user.username);
  assert.deepEqual(paged.toSorted(), names.toSorted());
  await ada.people.block(names[0]);
  assert.deepEqual([(await ada.people.following()).length, (await ada.people.blocks()).length], [1, 1]);
});

test("a reply that is a table, or empty, is given as that", async () => {
  const host = visitor();
  const account = { username: "sdk_host", password: "a long enough password" };
  await host.useToken((await host.api("POST", "/auth/register", account)).token);
  const { id } = await host.api("POST", "/arenas", { name: "Club", minutes: 5 });
  assert.match(await host.api("GET", `/arenas/${id}/standings.csv`), /^rank,/);
  assert.equal(await host.api("POST", "/oauth/revoke", new URLSearchParams({ token: host.session.token })), null);
  await assert.rejects(host.api("GET", "/me"), { code: "unauthenticated" });
});

test("a host runs a tournament, whose nicknames only its own players can see", async () => {
  const host = visitor();
  const account = { username: "sdk_teacher", password: "a long enough password" };
  await host.useToken((await host.api("POST", "/auth/register", account)).token);
  const timed = await host.createArena({ name: "Club", minutes: 5 });
  await timed.extend(10);
  assert.equal(Date.parse(timed.arena.ends_at) - Date.parse(timed.arena.starts_at), 15 * 60_000);

  const cup = await host.createArena({ name: "Cup", format: "knockout" });
  const [ada, bob, cy, stranger] = await Promise.all([guest(), guest(), guest(), guest()]);
  await cy.api("PUT", "/queue", { arena: cup.arena.id });
  const seats = [await ada.openArena(cup.arena.short_url), await bob.openArena(cup.arena.code)];
  const pairing = Promise.all(seats.map((seat, index) => seat.nextDuel({ nickname: ["Zoë", "Дима"][index] })));
  await when(cup.changed, () => cup.arena.players === 3);
  await cup.change({ entry: "closed" });
  assert.equal(await (await stranger.openArena(cup.arena.url)).nextDuel(), null);
  await cup.start();
  const duels = await pairing;
  const { id } = duels[0].duel;
  const [{ pairings }] = await cup.rounds();
  assert.deepEqual(pairings.map(({ outcome, duel }) => outcome ?? duel), ["bye", id]);

  const watched = [await cy.openDuel(id), await stranger.openDuel(id)];
  await cup.end();
  await Promise.all(duels.map((live) => live.ready()));
  await duels[1].resign();
  for (const live of watched) await when(live.changed, () => live.duel.status === "finished");
  assert.deepEqual(watched.map(({ duel }) => [duel.arena, duel.players.some((side) => side.nickname)]), [[cup.arena.id, true], [null, false]]);

  assert.equal((await cup.voidDuel(id, "A trial run.")).voided, true);
  assert.match(await cup.download("duels.csv"), /^\ufeff.*Дима/s);
  assert.equal(JSON.parse(await cup.download("replays.json")).replays.length, 2);
});

test("a wait ends when its invite is cancelled, its signal aborts or its token is revoked", async () => {
  const ada = await guest();
  const invite = await ada.api("POST", "/invites");
  const cancelled = assert.rejects(ada.awaitInvite(invite), { code: "invite_closed" });
  await ada.api("DELETE", `/invites/${invite.code}`);
  await cancelled;

  const leaving = new AbortController();
  const left = assert.rejects(ada.quickMatch({ mode: "mini" }, leaving.signal), { name: "AbortError" });
  while (!(await ada.api("GET", "/queue")).waiting.mini);
  leaving.abort();
  await left;
  assert.equal((await ada.api("GET", "/queue")).waiting.mini, 0);

  const live = await ada.startDuel({ house: "beginner" });
  const revoked = assert.rejects(live.result(), { code: "unauthenticated" });
  await visitor().api("POST", "/auth/logout", undefined, ada.session.token);
  await revoked;
});

test("the feed tells of duels across a reconnect, and results resume from a cursor", async () => {
  const [ada, bob, cy, reader] = [await guest(), await guest(), await guest(), visitor()];
  const { cursor } = await reader.api("GET", "/results");
  const [all, ofCy, ids] = [[], [], []];
  await assert.rejects(reader.feed(assert.fail, { user: "nobody" }), { code: "not_found" });
  await reader.feed((duel) => all.push([duel.id, duel.status]));
  await reader.feed((duel) => ofCy.push([duel.id, duel.status]), { user: ` ${cy.session.user.username.toUpperCase()} ` });
  for (const other of [bob, cy]) {
    await reconnect(reader);
    const [live] = await quickDuel(ada, other);
    await live.resign();
    ids.push(live.duel.id);
    await when(reader.socket.events, () => all.length === 2 * ids.length);
  }
  const told = (id) => [[id, "active"], [id, "finished"]];
  assert.deepEqual(all, ids.flatMap(told));
  assert.deepEqual(ofCy, told(ids[1]));

  const { value: first } = await reader.results({ after: cursor }).next();
  const { value: second } = await reader.results({ after: first.cursor }).next();
  assert.deepEqual([first.duel.id, second.duel.id], ids);
  assert.ok((await reader.results({ after: second.cursor, wait: false }).next()).done);
  await assert.rejects(reader.results({ after: "nonsense" }).next(), { code: "invalid" });

  const waiting = assert.rejects(reader.results().next(), { name: "AbortError" });
  reader.close();
  await waiting;
});

test("one player's feed outlasts their name", { timeout: 30_000 }, async () => {
  const [ada, bob, reader, heard] = [await guest(), await guest(), visitor(), []];
  await reader.feed((duel) => heard.push(duel.id), { user: ada.session.user.username });
  const { token } = await ada.api("POST", "/auth/register", { username: "renamed", password: "a long enough password" });
  await ada.useToken(token);
  await reconnect(reader);
  const [live] = await quickDuel(ada, bob);
  await when(reader.socket.events, () => heard.includes(live.duel.id));
});

test("slides are whole at once until the tiles ahead run out, which nothing else shows", async () => {
  const [ada, bob] = [await guest(), await guest()];
  const invite = await ada.api("POST", "/invites");
  const [live, other] = await Promise.all([ada.awaitInvite(invite), bob.acceptInvite(invite.code)]);
  await Promise.all([live.ready(), other.ready()]);
  const { mine } = live;
  assert.doesNotMatch(JSON.stringify([live.duel, mine, mine.view]), /cells/);

  ada.socket.drop();
  for (const moves of [1, 2, 3]) {
    const view = await mine.slide(mine.view.legal[0]);
    assert.deepEqual([view.moves, view.isWhole, mine.game.moves], [moves, true, 0]);
  }
  const fourth = mine.slide(mine.view.legal[0]);
  assert.deepEqual([mine.view.moves, mine.view.isWhole, live.canMove], [4, false, true]);
  const [view, game] = [await fourth, await mine.stored()];
  assert.deepEqual([view.board, view.score, view.legal, 4], [game.board, game.score, game.legal, game.seq]);
  assert.deepEqual(mine.view.tiles, view.tiles);
});

test("every way into a duel waits for a full server, and says so", async (t) => {
  const [ada, bob] = [await guest(), await guest()];
  const invite = await bob.api("POST", "/invites", {});
  const { token } = await ada.api("POST", "/auth/register", { username: "roomy", password: "correct horse battery" });
  await ada.useToken(token);

  const send = fetch;
  let refused = null;
  t.mock.method(globalThis, "fetch", async (address, options) => {
    if (!refused?.test(`${options.method} ${address}`)) return send(address, options);
    return Response.json({ code: "unavailable", detail: "Full.", cause: "busy", retry_after_ms: 1 }, { status: 503 });
  });
  ada.busy.on(() => (refused = null));
  async function waits(route, call) {
    refused = route;
    const result = await call();
    assert.equal(refused, null, String(route));
    return result;
  }

  await waits(/POST .*accept/, () => ada.acceptInvite(invite.url));
  await (await waits(/GET .*duels\?/, () => ada.currentDuel())).resign();
  const first = await waits(/POST .*duels$/, () => ada.startDuel({ house: "beginner" }));
  await first.ready();
  await first.resign();
  await (await waits(/POST .*rematch/, () => ada.rematch(first.duel))).resign();
  await waits(/GET .*analysis/, () => ada.analyses.of(first.duel.game.id));

  const starts_at = new Date(Date.now() + 3600_000).toJSON();
  const { arena } = await waits(/POST .*arenas$/, () => ada.createArena({ name: "Club", minutes: 5, starts_at }));
  const live = await waits(/GET .*standings/, () => ada.openArena(arena.url));
  await waits(/POST .*start/, () => live.start());
  const [mine] = await waits(/PUT .*queue/, () =>
    Promise.all([live.nextDuel(), when(ada.busy, () => !refused).then(() => bob.quickMatch({ arena: arena.id }))]),
  );
  assert.equal(mine.duel.kind, "arena");
});
