// The service worker. It keeps the app's files, so that the app starts with no network and no server.
// A new version waits until the user accepts it. Models are in a cache of their own, which is never touched here.

/** Filled in by the build. */
declare const APP_FILES: string[];
declare const APP_HASH: string;

interface Extendable extends Event {
  waitUntil(work: Promise<unknown>): void;
}

declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  oninstall(event: Extendable): void;
  onactivate(event: Extendable): void;
  onmessage(event: Extendable & MessageEvent<string>): void;
  onfetch(event: { request: Request; respondWith(response: Promise<Response>): void }): void;
};

const { scope } = self.registration;
const PREFIX = `chambers-app ${scope} `;
const urls = APP_FILES.map((path) => scope + path);

/** Fetches what is not kept yet, and gives what is still missing. */
async function complete(): Promise<string[]> {
  const cache = await caches.open(PREFIX + APP_HASH);
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  const tries = urls
    .filter((url) => !kept.has(url))
    .map((url) =>
      cache.add(new Request(url, { cache: 'no-cache' })).then(
        () => [],
        () => [url.slice(scope.length)],
      ),
    );
  return (await Promise.all(tries)).flat();
}

self.oninstall = (event) =>
  event.waitUntil(
    complete().then((missing) => {
      if (missing.length) throw new Error(`Could not keep ${missing.join(', ')}.`);
    }),
  );

self.onactivate = (event) =>
  event.waitUntil(
    caches.keys().then(async (names) => {
      await Promise.all(
        names
          .filter((name) => name.startsWith(PREFIX) && name !== PREFIX + APP_HASH)
          .map((name) => caches.delete(name)),
      );
      await self.clients.claim();
    }),
  );

self.onmessage = (event) =>
  event.waitUntil(
    event.data === 'update'
      ? self.skipWaiting()
      : complete().then((missing) => event.ports[0]?.postMessage({ files: urls.length, missing })),
  );

self.onfetch = (event) => {
  const path = event.request.url.replace(/[?#].*/, '');
  const url = path === scope ? `${scope}index.html` : path;
  if (event.request.method !== 'GET' || !urls.includes(url)) return;
  event.respondWith(
    caches.match(url, { cacheName: PREFIX + APP_HASH, ignoreVary: true }).then((kept) => {
      // A host may redirect /index.html to /, and a browser refuses a redirected response for a page.
      return kept?.redirected ? new Response(kept.body, kept) : (kept ?? fetch(event.request));
    }),
  );
};

export {};
