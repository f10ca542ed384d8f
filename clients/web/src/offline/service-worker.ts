/** Serves one whole release from the cache. The API and the socket always go to the network. */

import { clientsClaim } from "workbox-core";
import { type PrecacheEntry, precacheAndRoute } from "workbox-precaching";
import { type Scope, showPushes } from "../notifications/worker";

declare const self: Scope & { __WB_MANIFEST: PrecacheEntry[]; skipWaiting(): Promise<void> };

// Chat apps add their own parameters to an invite link.
precacheAndRoute(self.__WB_MANIFEST, { ignoreURLParametersMatching: [/./] });
clientsClaim();
showPushes(self);

// A new release waits until a player accepts it, or every tab has closed.
addEventListener("message", (event) => {
  if (event.data === "take_over") self.skipWaiting();
});
