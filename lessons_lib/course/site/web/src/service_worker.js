// Keeps a copy of the whole site, for when there is no network. course/site/offline.py gives it SITE_FILES.
//
// A file whose name changes with its content comes from the copy. A page comes from the network if it can, so a
// rebuilt site is seen at once. The new copy takes over only when it is whole and no tab still uses the old one.

import { PrecacheController, PrecacheRoute } from "workbox-precaching";
import { registerRoute } from "workbox-routing";

const PATIENCE_MS = 3000;

const copy = new PrecacheController();
copy.precache(self.SITE_FILES);
const route = new PrecacheRoute(copy, { ignoreURLParametersMatching: [/./] });

async function fromNetwork(request) {
  const late = new Promise((done) => setTimeout(done, PATIENCE_MS));
  const response = await Promise.race([fetch(request, { cache: "no-cache" }), late]).catch(() => null);
  return response?.status < 500 ? response : null;
}

registerRoute(route.match, async (options) => {
  const mayHaveChanged = options.params.cacheKey.includes("__WB_REVISION__");
  return (mayHaveChanged && (await fromNetwork(options.request))) || route.handler.handle(options);
});

addEventListener("activate", (event) => event.waitUntil(clients.claim()));
