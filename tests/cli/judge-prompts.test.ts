import { afterAll, expect, it } from 'vitest';
import { mockJudge } from '../support/mock-judge';
import { chambers, jsonLines, scratch } from '../support/processes';

const ruling = JSON.stringify({ choices: [{ finish_reason: 'stop', message: { content: 'Shorter. [RESULT] A' } }] });
const mock = await mockJudge({ fault: ({ prompt, response }) => prompt.includes('Crimson') && response.end(ruling) });
const path = scratch();
afterAll(() => mock.stop().then(path.remove));

const compareWith = (prompts, ...flags) =>
  chambers([
    'eval',
    path('rows.jsonl', jsonLines([{ question: 'Which hue?', answer: 'Red', answer_b: 'Crimson' }])),
    ...['--metrics', 'pairwise', '--mode', 'judge', '--judge-url', mock.url, '--no-cache'],
    ...['--judge-format', 'prometheus', '--judge-prompts', path('prompts.json', JSON.stringify(prompts))],
    ...flags,
  ]);

it('asks Prometheus in the user’s own words, with no system message and room for its feedback', async () => {
  expect((await compareWith({ system: 'Be fair.', pairwise: '{answer_a} or {answer_b}?' })).code).toBe(0);
  expect(mock.requests.at(-1)).toMatchObject({
    max_tokens: 1024,
    messages: [{ role: 'user', content: 'Be fair.\n\nCrimson or Red?' }],
  });
});

it('refuses a pairwise prompt that leaves an answer out', async () => {
  expect(await compareWith({ pairwise: '{answer_a}?' })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('lacks {answer_b}'),
  });
});

it('does not write an output over the file of prompts', async () => {
  expect(await compareWith({ system: 'Be fair.' }, '--out', path('prompts.json'))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('is a file being read'),
  });
});
