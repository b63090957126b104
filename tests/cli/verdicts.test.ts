// The default checks, with the real models, on rows whose causes are plain.
import { mkdirSync, readFileSync } from 'node:fs';
import { afterAll, expect, it } from 'vitest';
import { evaluate } from '../../src/cli/library';
import { GYM_DOCUMENTS, GYM_ROWS } from '../support/gym';
import { chambers, jsonLines, scratch } from '../support/processes';

const path = scratch();
afterAll(path.remove);
const file = path('rows.jsonl', jsonLines(GYM_ROWS));
mkdirSync(path('help/money'), { recursive: true });
for (const { name, text } of GYM_DOCUMENTS) path(`help/money/${name}`, text);
path('help/logo.png', Buffer.from([0x89, 0x50, 0, 0xff]));
const run = (...args) => chambers(['eval', file, '--cache', path('cache'), ...args]);
const outcomes = (rows) => rows.map(({ id, verdict, cause }) => `${id}: ${verdict}, ${cause}`);

const EXPECTED = [
  'good: passed, null',
  'terse: passed, null',
  'small talk: unchecked, null',
  'changed: flagged, generation',
  'beside the point: flagged, generation',
  'needless refusal: flagged, generation',
  'missed: passed, retrieval',
  'lacking: flagged, documents',
  'failed call: flagged, tool',
];

it('gives each row its verdict and cause, and shows the passage that was missed', async () => {
  const [table, report] = [path('out.csv'), path('out.md')];
  const { code, lines, stderr } = await run('--documents', path('help'), '--out', table, '--report', report);
  expect([code, outcomes(lines())]).toEqual([0, EXPECTED]);
  expect(lines()[6].scores.document_coverage.evidence).toMatchObject([
    { kind: 'document', name: 'money/paying.md', text: expect.stringContaining('PayPal') },
  ]);
  expect(stderr).toMatch(
    /logo.png was left out[^]*5 of 8 answers were flagged\.[^]*lack an answer to:\s+Is there a crèche/,
  );
  expect(readFileSync(table, 'utf8')).toMatch(/verdict,cause[^]*flagged,documents/);
  expect(readFileSync(report, 'utf8')).toMatch(/5 of 8 answers were flagged[^]*documents lack\s+- Is there a crèche/);
});

it('without the documents, says that it is one of two causes', async () => {
  const { lines, stderr } = await run();
  const either = { cause: 'unknown', possible_causes: ['retrieval', 'documents'] };
  expect([lines().slice(6, 8), stderr]).toMatchObject([[either, either], expect.stringContaining('--documents DIR')]);
});

it('the library gives the same, with documents as text', async () => {
  const { rows } = await evaluate(GYM_ROWS, { documents: GYM_DOCUMENTS, cache: path('cache') });
  expect(outcomes(rows)).toEqual(EXPECTED);
});

it.each([
  [['--documents', path('nowhere')], /no file or folder/],
  [['--documents', path('help/logo.png')], /No document could be read/],
  [['--metrics', 'document_coverage'], /needs the documents/],
])('refuses %j', async (args, message) => {
  const { code, stderr } = await run(...args);
  expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
});
