// One pass over a row, with a scripted model: what it is shown, and what is made of its readings.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { pageOf, windowsOf } from '../../../src/checking/page';
import { SourceIndex } from '../../../src/checking/source-index';
import { evidenceOf } from '../../../src/core/evidence';
import { textOfPlace } from '../../../src/export/evidence-text';
import { fakeModels } from '../../support/fakes';
import { evaluatorOn, sample, scoreOn, slice } from '../../support/scoring';

const windows = (...sources) => windowsOf(new SourceIndex(sources));

describe('the model is shown', () => {
  it('every sentence of the sources once, in order', () => {
    const passages = fc.array(fc.integer({ min: 1, max: 90 }), { maxLength: 4 });
    fc.assert(
      fc.property(passages, (sizes) => {
        const sentences = sizes.map((size, passage) =>
          Array.from({ length: size }, (_, index) => `Shelf ${passage}x${index} holds the spare parts.`),
        );
        const lines = windows(...sentences.map((some) => some.join(' '))).flat();
        expect(lines.map((line, index) => line.endsWith(sentences.flat()[index]))).toEqual(
          sentences.flat().map(() => true),
        );
      }),
      { numRuns: 20 },
    );
  });

  it('a passage’s title again in each of its windows', () => {
    const found = windows(`Old price list, withdrawn.\n\n${'The shelf holds spare parts for machines. '.repeat(80)}`);
    expect(found.length).toBeGreaterThan(2);
    expect(found.filter(([first]) => !first.startsWith('Old price list'))).toEqual([]);
  });

  it.each([
    ['get_weather({"city":"Rome"}) returned {"temp_c":25}', 'get weather (city: Rome) returned: temp c: 25.'],
    ['searchFlights({"to":"Oslo"}) returned []', 'search flights (to: Oslo) returned: nothing.'],
    ['ping() returned The host is up.', 'ping () returned: The host is up.'],
  ])('the result %j with its call', (source, line) => {
    expect(windows(source)).toEqual([[line]]);
  });

  it('which words the sources lack, and what arithmetic found', () => {
    const index = new SourceIndex(['The plan costs $12 a month.']);
    const [{ text, hints }] = pageOf(['The gold plan costs $144 a year.'], index).sentences;
    const hinted = (wanted) => hints.filter(({ hint }) => hint === wanted).map((span) => slice(text, span));
    expect(hinted('new_word')).toContain('gold');
    expect([hinted('derived'), hinted('working')]).toEqual([['$144'], [' ($12 a month = $144 a year)']]);
  });

  it.each([
    ['Pro costs $30 a month.', 'stated'],
    ['Pro costs $12 a month.', 'misplaced'],
    ['The set-up fee on Pro is $30.', 'misplaced'],
    ['Basic is $12 a month, and Pro is $30.', 'stated'],
  ])('that the first figure of %j is %s', (sentence, hint) => {
    const table = '| Plan | Month | Set-up fee |\n|---|---|---|\n| Basic | $12 | $5 |\n| Pro | $30 | $9 |';
    const [{ hints }] = pageOf([sentence], new SourceIndex([table])).sentences;
    expect(hints.findLast(({ start }) => start === sentence.indexOf('$')).hint).toBe(hint);
  });

  it('where the user’s figure lies among the sources’', () => {
    const index = new SourceIndex(['Bags up to 20 kg are free. Up to 32 kg, they cost $40.']);
    expect(pageOf([], index, 'Mine is 22 kg.').question.text).toBe('Mine is 22 kg. (20 kg < 22 kg < 32 kg)');
  });
});

describe('a tool’s result', () => {
  const call = { name: 'get_order', arguments: { id: 5512 }, result: 'It left on Friday.' };
  const row = { question: 'Where is it?', answer: 'It left on Friday.' };
  const backedByResult = fakeModels({
    read(_, page) {
      const line = page.windows.flat().indexOf('get order (id: 5512) returned: It left on Friday.');
      return line < 0 ? { odds: -8 } : { odds: 8, backing: [[line, 1]] };
    },
  });

  it.each([
    ['beside passages', { contexts: ['We ship from Kassel.'], tool_calls: [call] }, 'tool_calls'],
    ['with no passages', { tool_calls: [call] }, 'tool_calls'],
    ['among the passages', { contexts: ['We ship from Kassel.', call.result], tool_calls: [call] }, 'contexts'],
    [
      'from an earlier turn',
      { contexts: [call.result], history: [{ role: 'assistant', content: '', tool_calls: [call] }] },
      'contexts',
    ],
  ])('is a source %s', async (_, fields, field) => {
    const { pass, evidence } = await scoreOn(backedByResult, 'grounded', { ...row, ...fields });
    const [place] = evidence[0].sources;
    expect([pass, place.field, textOfPlace(sample(fields), place)]).toEqual([true, field, call.result]);
  });

  it('that the model was not shown backs nothing', async () => {
    const fields = { contexts: ['We ship from Kassel.'], tool_calls: [{ ...call, sifted: true }] };
    expect((await scoreOn(backedByResult, 'grounded', { ...row, ...fields })).pass).toBe(false);
  });

  it('that was lost leaves the row unchecked, though it has other calls', async () => {
    const fields = { contexts: [], tool_calls: [call], unread_sources: ['images'] };
    expect((await scoreOn(backedByResult, 'grounded', { ...row, ...fields })).status).toBe('skipped');
  });

  it('that was never recorded leaves the row unchecked', async () => {
    const score = await scoreOn(backedByResult, 'grounded', { ...row, tool_calls: [{ name: 'get_order' }] });
    expect(score.status).toBe('skipped');
  });
});

it('a row’s sources and answer are read in one call, whatever the number of claims', async () => {
  const pages = new Set();
  const models = fakeModels({ read: (_, page) => (pages.add(page), {}) });
  const row = { answer: 'It is red. It is new. It is big.', contexts: ['The van is red.', 'The van is new.'] };
  await (await evaluatorOn(models, ['grounded', 'faithfulness', 'hallucination'])).scoreRow(sample(row));
  expect([...pages].map(({ windows: shown, sentences }) => [shown.length, sentences.length])).toEqual([[2, 3]]);
});

it.each([
  [-8, ['Dogs ride free.']],
  [8, ['Absolutely!', 'Dogs ride free.']],
])('before a claim with odds of %d, the claims are %j', async (odds, claims) => {
  const answer = 'Absolutely! Dogs ride free.';
  const models = fakeModels({ read: (text) => ({ odds: text.startsWith('Dogs') ? odds : 8 }) });
  const { evidence } = await scoreOn(models, 'grounded', { question: 'Dogs?', answer, contexts: ['Dogs may board.'] });
  expect(evidenceOf(evidence, 'claim').map(({ at }) => slice(answer, at))).toEqual(claims);
});

it.each([
  [[0, 1], 1],
  [[0], 0],
])('with the lines %j behind it, a claim shows %d sum', async (lines, sums) => {
  const models = fakeModels({ read: () => ({ odds: 8, backing: lines.map((line) => [line, 0.5]) }) });
  const row = { answer: 'The total is $63.', contexts: ['A ticket is $48.', 'The total has a fee of $15.'] };
  expect((await scoreOn(models, 'grounded', row)).evidence[0].workings ?? []).toHaveLength(sums);
});

it('each row goes to the checker for its language, also by its sources alone', async () => {
  const { entailer } = fakeModels();
  const foreignEntailer = async () => ({ ...(await entailer()), record: { id: 'foreign' } });
  const evaluator = await evaluatorOn({ entailer, foreignEntailer }, ['grounded'], { byLanguage: true });
  const [english, german] = ['The depot is open on Monday.', 'Das Lager ist am Montag geöffnet.'];
  const checkerOf = async (answer, passage) =>
    (await evaluator.scoreRow(sample({ answer, contexts: [passage] }))).grounded.score.by.models[0];
  expect([
    await checkerOf(english, english),
    await checkerOf(german, english),
    await checkerOf(english, german),
  ]).toEqual(['fake entailer', 'foreign', 'foreign']);
});
