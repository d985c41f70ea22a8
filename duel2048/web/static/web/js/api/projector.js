// On a private server, a projector's link has a token that can only watch. It is taken out of the address, which a
// whole room can see, and kept with this step of the tab's history, so it never replaces the browser's own login.

const LINK = /\/projector\/?#([0-9a-f]{64})$/;

const given = LINK.exec(location.href)?.[1];
if (given) history.replaceState({ projector: given }, "", location.pathname);
addEventListener("hashchange", () => LINK.test(location.href) && location.reload());

/** @type {string | undefined} */
export const projectorToken = history.state?.projector;
