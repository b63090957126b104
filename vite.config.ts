import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, sep } from 'node:path';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { build, defineConfig, type Plugin, type Rolldown, type UserConfig } from 'vite';
import { nodeRuntime } from './scripts/node-runtime.ts';
import { POLICY } from './src/core/policy.ts';

const APP = 'dist/app';
/** The Markdown parser's browser build of this needs a document, which a worker lacks. */
const ENTITIES = 'decode-named-character-reference';

/** A module and its imports as one classic script. */
async function script(entry: string, define: Record<string, string> = {}): Promise<string> {
  const lib = { entry, name: 'chambers', formats: ['iife' as const] };
  const [{ output }] = (await build({ configFile: false, logLevel: 'warn', define, build: { lib, write: false } })) as [
    Rolldown.RolldownOutput,
  ];
  return output[0].code;
}

async function fetcherPage(): Promise<string> {
  const code = await script('src/models/browser/fetcher.ts');
  return readFileSync('src/models/browser/fetcher.html', 'utf8')
    .replace('SCRIPT_HASH', createHash('sha256').update(code).digest('base64'))
    .replace('<script>', (tag) => tag + code);
}

const standalone: Plugin = {
  name: 'standalone',
  apply: 'build',
  // A static host sends no policy, so the page carries it too.
  transformIndexHtml: () => [
    { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: POLICY }, injectTo: 'head-prepend' },
  ],
  async writeBundle() {
    const files = readdirSync(APP, { recursive: true, encoding: 'utf8' }).filter((path) =>
      statSync(join(APP, path)).isFile(),
    );
    const hash = files.sort().reduce((all, path) => all.update(readFileSync(join(APP, path))), createHash('sha256'));
    const service = await script('src/workers/service-worker.ts', {
      APP_FILES: JSON.stringify(files.map((path) => path.replaceAll(sep, '/'))),
      APP_HASH: JSON.stringify(hash.digest('hex').slice(0, 16)),
    });
    writeFileSync(join(APP, 'service.js'), service);
    writeFileSync(join(APP, 'fetcher.html'), await fetcherPage());
  },
};

const app: UserConfig = {
  base: './',
  plugins: [svelte({ configFile: false }), standalone],
  resolve: { alias: { [ENTITIES]: createRequire(import.meta.url).resolve(ENTITIES) } },
  worker: { format: 'es', rolldownOptions: { checks: { bundlerTimings: false } } },
  build: {
    outDir: APP,
    target: 'es2023',
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 8000,
    reportCompressedSize: false,
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
};

/** All but the judge's engine and the ONNX runtime is bundled, so that `serve` runs from a packed folder with Node alone. */
const cli: UserConfig = {
  publicDir: false,
  plugins: [nodeRuntime],
  ssr: { noExternal: true, external: ['onnxruntime-common', '@mlc-ai/web-llm', 'webgpu'] },
  build: {
    outDir: 'dist/cli',
    target: 'node20',
    rolldownOptions: {
      input: { main: 'src/cli/main.ts', library: 'src/cli/library/index.ts' },
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
};

export default defineConfig(({ isSsrBuild }) => ({ ...(isSsrBuild ? cli : app), logLevel: 'warn' }));
