// What every screen that lets someone in shows: the provider's button, and the host's terms.

import { site } from "../../api/site.js";
import { recall, remember } from "../../lib/storage.js";
import { button } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { andBack } from "../../ui/people.js";

/** @param {Record<string, string>} query */
export const goToProvider = (query) => location.assign(`/auth/oidc?${new URLSearchParams(query)}`);

/** The next person at a shared computer must not be signed in as the one who has just left. */
export const forgetProviderLogin = () => site.oidc && remember("afresh", true);

function signIn() {
  const query = Object.fromEntries(new URL(andBack("/auth/oidc"), location.origin).searchParams);
  if (recall("afresh")) query.afresh = "";
  remember("afresh", null);
  goToProvider(query);
}

export const providerButton = () =>
  site.oidc && button("Sign in with your organisation", signIn, { tone: "primary" });

export function termsNote() {
  /** @type {(text: string, href: string) => HTMLElement} */
  const link = (text, href) => h("a", { href, target: "_blank", rel: "noreferrer" }, text);
  const { terms_url, privacy_url } = site;
  const parts = [
    ...(terms_url ? ["By joining, you accept the ", link("terms", terms_url), ". "] : []),
    ...(privacy_url ? ["The ", link("privacy notice", privacy_url), " says what is kept about you."] : []),
  ];
  return parts.length > 0 && h("p", { class: "hint" }, ...parts);
}
