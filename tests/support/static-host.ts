import { createServer } from 'node:http';
import { join } from 'node:path';
import { sendFile } from '../../src/cli/server/replies';
import { listening, ROOT } from './processes';

/** A web host that sends no policy, with the app under a sub-path. */
export async function staticHost(folder = join(ROOT, 'dist/app'), headers = {}) {
  const pathOf = ({ url }) => url.replace('/tools/chambers/', '') || 'index.html';
  const host = await listening(
    createServer((request, response) =>
      sendFile(request, response.setHeaders(new Headers(headers)), join(folder, pathOf(request))).catch(() =>
        response.destroy(),
      ),
    ),
  );
  return { ...host, url: `${host.url}/tools/chambers/` };
}
