// openid-client, told only the metadata's address. It prints where to send the player, and reads where they came back.
import { createRequire } from "node:module";
import { createInterface } from "node:readline/promises";

const oauth = await import(createRequire(`${process.cwd()}/`).resolve("openid-client"));

const config = await oauth.discovery(new URL(process.argv[2]), "Stock JavaScript", undefined, oauth.None(), {
  execute: [oauth.allowInsecureRequests], // the test's server has no certificate
});
const [pkceCodeVerifier, expectedState] = [oauth.randomPKCECodeVerifier(), oauth.randomState()];
const consent = oauth.buildAuthorizationUrl(config, {
  redirect_uri: "https://stats.example/back",
  scope: "play",
  state: expectedState,
  code_challenge: await oauth.calculatePKCECodeChallenge(pkceCodeVerifier),
  code_challenge_method: "S256",
});
console.log(consent.href);

const { value: back } = await createInterface(process.stdin)[Symbol.asyncIterator]().next();
const trade = () => oauth.authorizationCodeGrant(config, new URL(back), { pkceCodeVerifier, expectedState });
const { access_token, scope } = await trade();
const me = new URL("/api/v1/me", config.serverMetadata().issuer);
const { id } = await (await oauth.fetchProtectedResource(config, access_token, me, "GET")).json();
await oauth.tokenRevocation(config, access_token);
const revoked = await fetch(me, { headers: { Authorization: `Bearer ${access_token}` } });
console.log(JSON.stringify({ id, scope, revoked: revoked.status, again: await trade().catch(({ error }) => error) }));
