import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { join } from 'node:path';
import { messageOf } from '../../core/errors';
import { POLICY } from '../../core/policy';
import type { ServerSettings } from '../../models/judge/chat-server';
import type { ServerConfig } from '../../models/server-api';
import { AssistantClient, type AssistantSettings } from '../assistant/client';
import { shownAddress } from '../assistant/settings';
import type { ModelFolder } from '../models/model-folder';
import { relayQuestion } from './assistant-relay';
import { relay } from './judge-relay';
import { ModelRoutes } from './model-routes';
import { notFound, sendFile, sendText } from './replies';

export interface ServerOptions extends Pick<ServerConfig, 'entries' | 'judgeFormat' | 'earlierPorts'> {
  app: string;
  folder: ModelFolder;
  judge?: ServerSettings;
  ownJudge?: string;
  assistant?: AssistantSettings;
}

/** These isolate the page, which WebAssembly threads need. */
export const ISOLATING_HEADERS = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
};
const HEADERS = {
  'content-security-policy': `${POLICY}; frame-ancestors 'none'`,
  ...ISOLATING_HEADERS,
  'cross-origin-resource-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'x-dns-prefetch-control': 'off',
  'referrer-policy': 'no-referrer',
  'cache-control': 'no-store',
};
/** No segment may start with a dot, so a path cannot climb out of its folder. */
const PLAIN_PATH = /^(?:\/[\w-][\w.-]*)+$/;

/** Another site can reach a loopback port by its own name, or from its own page. */
function isOwn({ headers: { host = '', origin } }: IncomingMessage): boolean {
  return (
    /^(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?$/.test(host) && (origin === undefined || origin === `http://${host}`)
  );
}

export function appServer(options: ServerOptions): Server {
  const { app, folder, judge, entries, judgeFormat, ownJudge, assistant, earlierPorts } = options;
  const models = new ModelRoutes(folder, entries);
  const client = assistant && new AssistantClient(assistant);

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (!isOwn(request)) return sendText(response, 403, 'Chambers answers only its own page on this machine.');
    const path = (request.url ?? '').replace(/\?.*/, '').replace(/^\/$/, '/index.html');
    const call = `${request.method === 'HEAD' ? 'GET' : request.method} ${path}`;
    if (!PLAIN_PATH.test(path)) return notFound(response);
    if (call === 'GET /api/config') {
      const judgeServer = judge && {
        url: judge.url,
        model: judge.model,
        concurrency: judge.concurrency,
        timeout: judge.timeout,
      };
      const config: ServerConfig = {
        entries,
        stored: await folder.list(),
        parts: await folder.parts(),
        judge: ownJudge,
        judgeServer,
        judgeFormat,
        earlierPorts,
        assistant: assistant && { url: shownAddress(assistant), concurrency: assistant.concurrency },
      };
      return sendText(response, 200, JSON.stringify(config), 'application/json');
    }
    if (judge && ['GET /api/judge/models', 'POST /api/judge/chat/completions'].includes(call)) {
      return relay(request, response, judge, path.slice('/api/judge'.length));
    }
    if (client && call === 'POST /api/assistant') return relayQuestion(request, response, client);
    const [, method, id = ''] = /^(POST|DELETE) \/api\/models\/([^/]+)$/.exec(call) ?? [];
    if (method) return method === 'POST' ? models.fetch(response, id) : models.remove(response, id);
    const [, model, file = ''] = /^GET \/models\/([^/]+)\/(.+)$/.exec(call) ?? [];
    if (model) return models.file(request, response, model, file);
    return call.startsWith('GET ') ? sendFile(request, response, join(app, path)) : notFound(response);
  }

  return createServer((request, response) => {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    route(request, response).catch((error: unknown) =>
      response.headersSent ? response.destroy() : sendText(response, 500, messageOf(error)),
    );
  });
}
