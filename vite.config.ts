import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { build, defineConfig, type Plugin, type UserConfig } from 'vite';
import { POLICY } from './src/core/policy.ts';

const APP = 'dist/app';

/** A classic script under a fixed name. */
async function script(entry: string, name: string, define: Record<string, string> = {}): Promise<void> {
  const lib = { entry, name: 'chambers', formats: ['iife' as const], fileName: () => name };
  await build({
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    define,
    build: { lib, outDir: APP, emptyOutDir: false },
  });
}

const standalone: Plugin = {
  name: 'standalone',
  apply: 'build',
  // A static host sends no policy, so the page carries it too.
  transformIndexHtml: () => [
    { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: POLICY }, injectTo: 'head-prepend' },
  ],
  async writeBundle() {
    const files = readdirSync(APP, { recursive: true, encoding: 'utf8' }).filter(
      (path) => statSync(join(APP, path)).isFile() && !path.startsWith('fetcher.'),
    );
    const hash = files.sort().reduce((all, path) => all.update(readFileSync(join(APP, path))), createHash('sha256'));
    await script('src/models/browser/fetcher.ts', 'fetcher.js');
    await script('src/workers/service.ts', 'service.js', {
      APP_FILES: JSON.stringify(files.map((path) => path.replaceAll(sep, '/'))),
      APP_HASH: JSON.stringify(hash.digest('hex').slice(0, 16)),
    });
  },
};

const app: UserConfig = {
  base: './',
  plugins: [svelte({ configFile: false }), standalone],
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

/** All but the model libraries is bundled, so that `serve` runs from a packed folder with Node alone. */
const cli: UserConfig = {
  publicDir: false,
  ssr: { noExternal: true, external: ['@huggingface/transformers', '@mlc-ai/web-llm', 'webgpu'] },
  build: {
    outDir: 'dist/cli',
    target: 'node20',
    rolldownOptions: {
      input: ['src/cli/main.ts', 'src/cli/library.ts'],
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
};

export default defineConfig(({ isSsrBuild }) => ({ ...(isSsrBuild ? cli : app), logLevel: 'warn' }));
