import { afterAll, expect, it, onTestFinished } from 'vitest';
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

async function gradeOn(fault, ...flags) {
  const server = await mockJudge({ fault });
  onTestFinished(server.stop);
  return () =>
    chambers([
      ...[
        'eval',
        path('one.jsonl', jsonLines([{ question: 'Which hue?', answer: 'Red' }])),
        '--metrics',
        'rubric_relevance',
      ],
      ...[
        '--mode',
        'judge',
        '--judge-url',
        server.url,
        '--judge-format',
        'prometheus',
        '--cache',
        path('cache'),
        ...flags,
      ],
    ]);
}
const writing = (response, content) => response.end(JSON.stringify({ choices: [{ message: { content } }] }));

it('asks again for a reply that could not be read, and not for one that could', async () => {
  const replies = ['I have no view.', 'Apt. [RESULT] 5'];
  const grade = await gradeOn(({ prompt, response }) => prompt.includes('hue') && writing(response, replies.shift()));
  expect([(await grade()).code, (await grade()).code, (await grade()).code]).toEqual([3, 0, 0]);
});

it.each([
  ['passes', (prompt) => (/Response A:\s+A week has seven/.test(prompt) ? 'A' : 'B'), 0],
  ['fails', () => 'A', 2],
])('checks a judge that knows only this format in it, and it %s', async (_, pick, code) => {
  const grade = await gradeOn(
    ({ prompt, response }) => writing(response, `Well. [RESULT] ${prompt.includes('week') ? pick(prompt) : 5}`),
    ...['--min', 'rubric_relevance=4'],
  );
  expect((await grade()).code).toBe(code);
});
