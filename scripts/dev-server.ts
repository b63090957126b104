// Serves the app from its source, with hot reload. The usual local server stands behind it, for the models.
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { createServer } from 'vite';
import { ModelFolder } from '../src/cli/models/model-folder';
import { APP_FOLDER, defaultModelFolder } from '../src/cli/paths';
import { appServer, ISOLATING_HEADERS } from '../src/cli/server';

const behind = appServer({ app: APP_FOLDER, folder: new ModelFolder(defaultModelFolder()), entries: [] });
await once(behind.listen(0, '127.0.0.1'), 'listening');
const toServer = { target: `http://127.0.0.1:${(behind.address() as AddressInfo).port}` };

const vite = await createServer({
  server: { headers: ISOLATING_HEADERS, proxy: { '/api/': toServer, '/models/': toServer } },
  // What only a worker imports would be found late, and the page would reload in the middle of a run.
  optimizeDeps: { entries: ['index.html', 'src/workers/*/index.ts'] },
});
await vite.listen();
console.log(`Chambers is at ${vite.resolvedUrls?.local[0]}, and reloads as you edit.`);
