// A real OpenID Connect provider on loopback: node provider.mjs PACKAGES PORT REDIRECT_URI
// Its login page takes any subject and email. A subject that is a key of FAULTS gets an ID token with that fault.

import { generateKeyPairSync, sign } from "node:crypto";
import { createRequire } from "node:module";
import { text } from "node:stream/consumers";

const [packages, port, redirect] = process.argv.slice(2);
const { default: Provider } = await import(createRequire(`${packages}/`).resolve("oidc-provider"));

const newKey = () => generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey;
const key = newKey();
const encode = (part) => Buffer.from(JSON.stringify(part)).toString("base64url");
function signed(claims, by = key) {
  const body = `${encode({ alg: "RS256", kid: "only" })}.${encode(claims)}`;
  return `${body}.${sign("sha256", Buffer.from(body), by).toString("base64url")}`;
}

const FAULTS = {
  "no-fault": (claims) => signed(claims),
  "wrong-audience": (claims) => signed({ ...claims, aud: "another-app" }),
  "wrong-issuer": (claims) => signed({ ...claims, iss: "https://login.example.org" }),
  "wrong-nonce": (claims) => signed({ ...claims, nonce: "of another attempt" }),
  expired: (claims) => signed({ ...claims, iat: claims.iat - 7200, exp: claims.iat - 3600 }),
  unsigned: (claims) => `${encode({ alg: "none" })}.${encode(claims)}.`,
  "wrong-key": (claims) => signed(claims, newKey()),
  "no-subject": (claims) => signed({ ...claims, sub: "" }),
  garbled: () => "garbled",
  "no-token": () => undefined,
  "signed-in-long-ago": (claims) => signed({ ...claims, auth_time: claims.iat - 3600 }),
};

const addresses = new Map();
const provider = new Provider(`http://127.0.0.1:${port}`, {
  clients: [{ client_id: "duel2048", client_secret: "sesame", redirect_uris: [redirect] }],
  jwks: { keys: [{ ...key.export({ format: "jwk" }), kid: "only" }] },
  cookies: { keys: ["for tests"] },
  pkce: { required: () => true },
  claims: { email: ["email", "email_verified"] },
  features: { devInteractions: { enabled: false } },
  findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...addresses.get(sub) }) }),
  async loadExistingGrant({ oidc }) {
    const grant = new provider.Grant({ clientId: "duel2048", accountId: oidc.session.accountId });
    grant.addOIDCScope("openid email");
    await grant.save();
    return grant;
  },
});

provider.use(async (context, next) => {
  if (!context.path.startsWith("/interaction/")) return next();
  if (context.method === "GET") {
    context.body = `<!doctype html><title>Provider</title><form method="post">
      <input name="subject"><input name="email"><button>Sign in</button></form>`;
    return;
  }
  const form = new URLSearchParams(await text(context.req));
  const subject = form.get("subject");
  addresses.set(subject, { email: form.get("email"), email_verified: !form.has("unverified") });
  const result = subject ? { login: { accountId: subject } } : { error: "access_denied" };
  context.status = 303;
  context.redirect(await provider.interactionResult(context.req, context.res, result));
});

provider.use(async (context, next) => {
  await next();
  if (!context.body?.id_token) return;
  const claims = JSON.parse(Buffer.from(context.body.id_token.split(".")[1], "base64url"));
  if (claims.sub in FAULTS) context.body.id_token = FAULTS[claims.sub](claims);
});

provider.listen(Number(port), "127.0.0.1", () => console.log("Listening."));
