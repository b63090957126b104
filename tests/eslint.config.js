import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const PURE = [
  'core',
  'text',
  'values',
  'stats',
  'checking',
  'metrics',
  'evaluation',
  'analysis',
  'import',
  'export',
  'lab',
];

/** What each folder of src may import. Everything points toward core. */
const BORDERS = {
  core: [],
  text: ['core'],
  values: ['core', 'text'],
  stats: ['core'],
  checking: ['core', 'text', 'values'],
  metrics: ['core', 'text', 'values', 'checking'],
  evaluation: ['core', 'text', 'checking', 'metrics'],
  analysis: ['core', 'text', 'stats', 'checking', 'metrics'],
  import: ['core', 'text', 'metrics'],
  export: ['core', 'text', 'analysis', 'evaluation'],
  lab: ['core', 'text'],
  models: ['core', 'text'],
  storage: ['core'],
  workers: [...PURE, 'models', 'storage'],
  ui: [...PURE, 'models', 'storage', 'workers'],
  cli: [...PURE, 'models'],
};

const OWNERS = {
  ui: '^(svelte|@lucide)',
  storage: '^idb$',
  models: '^(@huggingface|@mlc-ai|onnxruntime)',
  cli: '^(node:|undici$|webgpu$)',
};

/** A relative path leaves its folder by one "../" for each level that the file lies below src. */
function border(folder, depth) {
  const outside = `^(\\.\\./){${depth}}(?!\\.\\./|(${[folder, ...BORDERS[folder]].join('|')})(/|$))`;
  const patterns = [
    { regex: outside, message: `${folder} may import only: ${BORDERS[folder].join(', ') || 'itself'}.` },
    ...Object.entries(OWNERS).flatMap(([owner, regex]) =>
      owner === folder ? [] : [{ regex, message: `Only ${owner} may import this.` }],
    ),
  ];
  const mayFetch = ['models', 'cli'].includes(folder);
  return {
    files: [`src/${folder}/${'*/'.repeat(depth - 1)}*.{ts,svelte}`],
    rules: {
      'no-restricted-imports': ['error', { patterns }],
      'no-restricted-globals': [
        'error',
        'XMLHttpRequest',
        'WebSocket',
        'RTCPeerConnection',
        'EventSource',
        'indexedDB',
        ...(mayFetch ? [] : ['fetch']),
      ],
    },
  };
}

export default defineConfig(
  { ignores: ['dist/', 'test-results/', '.venv/', '.training/'] },
  js.configs.recommended,
  ts.configs.recommended,
  svelte.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: ts.parser } },
    rules: {
      // svelte-check finds undefined names, types included.
      'no-undef': 'off',
      // Bulk data is kept out of the reactive graph on purpose.
      'svelte/prefer-svelte-reactivity': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_$' }],
    },
  },
  {
    files: ['src/**/*.ts'],
    ignores: ['**/*.svelte.ts'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/no-floating-promises': 'error', '@typescript-eslint/await-thenable': 'error' },
  },
  Object.keys(BORDERS).flatMap((folder) => [1, 2, 3].map((depth) => border(folder, depth))),
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  // These two fetch the app's own files.
  { files: ['src/workers/service-worker.ts', 'src/ui/app/files.ts'], rules: { 'no-restricted-globals': 'off' } },
);
