import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { askingFault } from '../../../src/core/assistant';
import { CellFailure } from '../../../src/core/errors';
import { readDocument } from '../../../src/import/documents';
import { chunksOf } from '../../../src/lab/chunks';
import { KeywordIndex } from '../../../src/lab/keywords';
import { draftQuestion, labRow } from '../../../src/lab/pipeline';
import { answerPrompt, checkPrompt, DEFAULT_PROMPT } from '../../../src/lab/prompts';
import { buildIndex, highest } from '../../../src/lab/search';
import { CHINESE_FONT, pdf } from '../../support/pdf';

const documents = ['Kilns cool slowly. Keep the door shut.', 'Bees need honey.', 'Bees  need honey.'].map(
  (text, index) => ({ name: `d${index}`, text }),
);

it('splits at sentences, and skips a repeated chunk', () => {
  expect(chunksOf(documents, 8).map(({ id, text }) => `${id} ${text}`)).toEqual([
    'd0#1 Kilns cool slowly.',
    'd0#2 Keep the door shut.',
    'd1#1 Bees need honey.',
  ]);
});

it('scores by BM25', () => {
  const index = new KeywordIndex();
  for (const text of ['kiln kiln door', 'honey']) index.add(text);
  const [first, second] = index.scores('kilns');
  expect(first).toBeCloseTo((Math.log(2) * 2 * 2.2) / (2 + 1.2 * (0.25 + 0.75 * 1.5)), 5);
  expect(second).toBe(-Infinity);
});

it('picks the same top k as a full sort', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -5, max: 5 })), fc.integer({ min: 1, max: 8 }), (scores, k) => {
      expect(highest(Float32Array.from(scores), k)).toEqual(
        [...scores.keys()].sort((a, b) => scores[b] - scores[a]).slice(0, k),
      );
    }),
  );
});

it('keeps a row whose answer failed, with the cause and what was retrieved', async () => {
  const index = await buildIndex(chunksOf(documents, 8), 'bm25');
  const model = { write: () => Promise.reject(new CellFailure('too_long', 'Too long.')) };
  const row = await labRow(
    '1',
    { question: 'Is the door shut?', gold: [documents[0].text] },
    index,
    { k: 3, generator: { prompt: DEFAULT_PROMPT } },
    model,
  );
  expect(row).toMatchObject({
    answer: undefined,
    context_ids: ['d0#2'],
    reference_context_ids: ['d0#2'],
  });
  expect(askingFault(row)).toContain('Too long.');
});

it('marks a drafted question as generated', async () => {
  expect(
    await draftQuestion('Bees need honey.', { write: async () => ['Q: What do bees need?', 'Answer: Honey.'] }),
  ).toEqual({ question: 'What do bees need?', reference: ['Honey.'], gold: ['Bees need honey.'], generated: true });
});

it.each([
  ['I’m sorry, but I can’t help with that.', 'Please ask me something else.'],
  ['I cannot write questions about bees.', 'Is there anything else that I can do?'],
  ['Could you share more about the bees?', 'The source is too short to say what bees do.'],
  ['Dazu kann ich nichts sagen.', 'Bitte fragen Sie etwas anderes.'],
])('does not take “%s” for a question', async (...reply) => {
  expect(await draftQuestion('Bees need honey.', { write: async () => reply })).toBeUndefined();
});

it('does not use a gold passage that is in doubt', async () => {
  const asked = { question: 'Is the door shut?', gold: [documents[0].text], isGoldInDoubt: true };
  const row = await labRow('1', asked, await buildIndex(chunksOf(documents, 8), 'bm25'), { k: 3 });
  expect(row).toMatchObject({ reference_contexts: undefined, reference_context_ids: undefined });
});

it('fills a prompt once, and refuses a malformed one', () => {
  expect(answerPrompt('{passages}{question}', '$& {passages}', ['{question}'])).toBe(
    '<source>{question}</source>\n<question>$& {passages}</question>\n',
  );
  expect(() => checkPrompt('{question}')).toThrow('lacks {passages}');
});

describe('a PDF', () => {
  const read = (bytes) => readDocument(new File([bytes], 'a.pdf'));

  it('gives its text, in Chinese too', async () => {
    expect((await read(pdf(['Kilns cool', 'slowly.']))).document.text).toBe('Kilns cool\nslowly.');
    expect((await read(pdf(['<b1a3d0de>'], { font: CHINESE_FONT }))).document.text).toBe('保修');
  });

  it.each([
    ['scan', pdf([])],
    ['encrypted', pdf(['Secret.'], { locked: true })],
    ['broken', pdf(['Cut.']).subarray(0, 60)],
  ])('is named as %s', async (fault, bytes) => {
    await expect(read(bytes)).rejects.toThrow(fault);
  });
});
