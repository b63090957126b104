import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { range } from '../../../src/core/lists';
import { parseRubric } from '../../../src/core/rubric';
import { entriesOf, writeBundle } from '../../../src/export/bundle';
import { writeReport } from '../../../src/export/report';
import { exportTable, TABLE_FORMATS } from '../../../src/export/tables';
import { readBundle } from '../../../src/import/saved/bundle';
import { interpret } from '../../../src/import/interpret';
import { readTable } from '../../../src/import/files/read-table';
import { byQuotation, fakeModels } from '../../support/fakes';
import { reviewOf } from '../../support/reviews';
import { resultsOn, sample } from '../../support/scoring';

const MARKUP = '<img src=x onerror=alert(1)>';
const overlap = (samples) => resultsOn({}, ['token_f1'], samples);
const bytesOf = async (blob) => new Uint8Array(await blob.arrayBuffer());
const grounded = (fields, settings = {}) =>
  resultsOn(
    fakeModels({ choose: (prompt) => (prompt.includes('Grade (1-5)') ? '3' : byQuotation(prompt)) }),
    ['grounded'],
    [sample(fields), sample({ id: '2', answer: 'It is.', contexts: ['It is.'] })],
    { mode: 'judge', ...settings },
  );

// Import trims a text and writes its line ends one way, so the texts are ones that it could have given.
const unit = fc.oneof(
  fc.constantFrom(...`,;"'|=+-@[]{}<&\\\n\t 7`, '保', '😀', '_x0041_'),
  fc.string({ unit: 'grapheme', minLength: 1, maxLength: 1 }),
);
const text = fc
  .string({ unit, minLength: 1 })
  .map((one) => one.trim())
  .filter(Boolean);
const samples = fc
  .array(
    fc.record({
      question: text,
      answer: text,
      contexts: fc.array(text),
      reference: fc.array(text, { minLength: 1 }),
      extra: fc.record({ topic: text }),
    }),
    { minLength: 1, maxLength: 4 },
  )
  .map((rows) => rows.map((row, index) => ({ ...row, id: `r${index}` })));

it.each(TABLE_FORMATS)('export to %s, then import, is the identity', (format) =>
  fc.assert(
    fc.asyncProperty(samples, async (rows) => {
      const file = await exportTable(await overlap(rows), format);
      expect(interpret(await readTable(file, `file.${format}`)).samples).toMatchObject(rows);
    }),
    { numRuns: 60 },
  ),
);

it('keeps a formula as text in CSV and xlsx', async () => {
  const results = await overlap([sample({ answer: '=1+1', reference: ['@SUM(A1)'] })]);
  expect(await (await exportTable(results, 'csv')).text()).toContain(`'=1+1,'@SUM(A1)`);
  const parts = Object.values(unzipSync(await bytesOf(await exportTable(results, 'xlsx'))))
    .map((part) => strFromU8(part))
    .join();
  expect(parts).toMatch(/<t[^>]*>=1\+1</);
  expect(parts).not.toContain('<f>');
});

it('continues a text that is too long for Excel in further columns', async () => {
  const answer = 'word '.repeat(9000).trim();
  const { rows } = await readTable(await exportTable(await overlap([sample({ answer })]), 'xlsx'), 'file.xlsx');
  const parts = Object.entries(rows[0].cells).flatMap(([name, value]) => (name.startsWith('answer') ? [value] : []));
  expect(parts.join(' ')).toBe(answer);
  expect(parts).toHaveLength(3);
});

it('puts columns that differ from row to row into one', async () => {
  const rows = range(300).map((row) => sample({ answer: 'a', extra: { team: 'red', [`key${row}`]: row } }));
  const table = await readTable(await exportTable(await overlap(rows), 'csv'), 'file.csv');
  expect(table.columns).toHaveLength(11);
  expect(table.rows[299].cells).toMatchObject({ team: 'red', 'other columns': '{"key299":299}' });
});

describe('a bundle', () => {
  it('is read back whole', () =>
    fc.assert(
      fc.asyncProperty(samples, async (rows) => {
        const entries = [...entriesOf(await overlap(rows))];
        expect(await readBundle(await writeBundle(entries))).toEqual(entries);
      }),
      { numRuns: 30 },
    ));

  it.each([
    ['cut off', (packed) => packed.subarray(0, 200), /damaged/],
    ['short of a row', (packed) => gzipSync(String(gunzipSync(packed)).replace(/.*"type":"row".*\n/, '')), /damaged/],
    ['newer', (packed) => gzipSync(String(gunzipSync(packed)).replace(/"format":\d+/, '"format":99')), /newer version/],
  ])('that is %s is refused', async (_, spoil, message) => {
    const packed = await bytesOf(await writeBundle(entriesOf(await overlap([sample({ answer: 'a' })]))));
    await expect(readBundle(new Blob([spoil(packed)]))).rejects.toThrow(message);
  });
});

describe('a report', () => {
  it('keeps markup as text', async () => {
    const results = await grounded({ question: MARKUP, answer: `${MARKUP} [a](http://b) is here.`, contexts: ['No.'] });
    const [html, md] = await Promise.all(
      ['html', 'md'].map((format) => writeReport(results, { format, withText: true }).text()),
    );
    expect(html).toContain('&#60;img src=x');
    expect(html).not.toContain('<img');
    expect(md.replaceAll('**', '')).toContain(String.raw`> \<img src=x onerror=alert(1)\> a (http\://b) is here.`);
    expect(md).not.toMatch(/[^\\]<img|\]\(|http:/);
  });

  it('without text holds no server’s address', async () => {
    const results = await grounded({ answer: 'It is.', contexts: ['No.'] });
    const address = 'http://judge.internal:8080/v1';
    results.run.models.judge = {
      id: '/srv/internal/a.gguf',
      revision: address,
      precision: '',
      device: `server at ${address}`,
    };
    const report = (withText) => writeReport(results, { format: 'html', withText }).text();
    expect([(await report(true)).includes(address), (await report(false)).includes('internal')]).toEqual([true, false]);
  });

  it.each(['html', 'md'])('as %s can leave out all of the users’ text', async (format) => {
    const rubrics = [parseRubric({ name: 'SECRET', criterion: 'SECRET', levels: Array(5).fill('SECRET') })];
    const results = await grounded(
      {
        id: 'SECRET',
        question: 'SECRET?',
        answer: 'SECRET is here.',
        contexts: ['SECRET'],
        extra: { SECRET: 'SECRET' },
      },
      { rubrics },
    );
    results.run.name = results.dataset.name = results.dataset.file.name = 'SECRET';
    results.reviews = [0, 1].map((row) =>
      reviewOf([{ by: 'SECRET', good: true, drawn: 'random', comment: 'SECRET' }], row),
    );
    const [full, bare] = await Promise.all(
      [true, false].map((withText) => writeReport(results, { format, withText }).text()),
    );
    expect(full).toContain('SECRET is here');
    expect(bare).not.toMatch(/secret/i);
    for (const part of ['1 of 2 answers was flagged', 'Corrected by 2 reviews', results.run.dataHash, 'fake judge'])
      expect(bare).toContain(part);
  });
});
