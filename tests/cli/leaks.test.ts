// Strings are planted in every place that a user or a server can fill, and looked for in every output.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { range } from '../../src/core/lists';
import { mockJudge } from '../support/mock-judge';
import { chambers, jsonLines, scratch } from '../support/processes';

const JUDGE_KEY = 'judge-key-without-a-known-form';
const PERSONAL = ['4111 1111 **1111** 1111', '_some.one@postbox-invented.net_', '+44 20 7946 0958'];
const FOUND_KEY = ['sk', 'proj', 'a1B2c3D4e5F6g7H8i9J0k1L2'].join('-');
const PLANTED = `Wombat ${PERSONAL.join(' or ')} or ${FOUND_KEY} \n::error::stop ##vso[task.complete]`;
const [ANY_PERSONAL, ANY_KEY] = [/4111|1111|postbox|some\.one|7946/, /a1B2c3|known-form/];
const FOR_PEOPLE = ['r.html', 'r.md', 'j.xml', 's.md'];

const path = scratch();
const mock = await mockJudge({
  fault: ({ prompt, response }) => prompt.includes('Burrow') && response.writeHead(400).end(`${JUDGE_KEY} ${PLANTED}`),
});
afterAll(() => mock.stop().then(path.remove));

/** Each row has it at another offset, so that wherever a text is shortened, the cut falls inside something. */
const rowsOf = (isGood) =>
  range(24).map((row) => {
    const text = `${'ab '.repeat(3 * row)}${PLANTED}`;
    return {
      id: `${row} ${PLANTED}`,
      question: `${text}?`,
      answer: isGood ? `Bay ${row} is open.` : `${row === 5 ? 'Burrow' : 'Bay'} ${row} has ${text}.`,
      contexts: [`Bay ${row} is open. Customer: ${PLANTED} was here.`],
      reference: [`Bay ${row} is open. ${text}`],
      history: [{ role: 'user', content: `${'ab '.repeat(70)}${text}` }],
      tool_calls: [{ name: 'find', arguments: { text, card: 4111111111111111 }, result: `${'ab '.repeat(70)}${text}` }],
      note: isGood ? 1 : PERSONAL[0].repeat(3).replaceAll('11114', '1111 or 4'),
    };
  });

const rules = [
  { id: 'wombat', title: PLANTED, must: [`${PLANTED} again`] },
  { id: 'wombat_json', json: true },
  { id: 'wombat_note', column: 'note', max: 2 },
];
const plugin = `export default { id: 'wombat_own', title: ${JSON.stringify(PLANTED)}, description: ${JSON.stringify(PLANTED)},
  score({ answer }) { console.log(answer); if (answer.startsWith('Bay 7 has')) throw new Error(answer); return { value: answer.length < 20, evidence: answer }; } }`;

async function evaluate(isGood, ...flags) {
  const { stdout, stderr, code } = await chambers(
    [
      ...['eval', path('Wombat some.one@postbox-invented.net.jsonl', jsonLines(rowsOf(isGood)))],
      ...['--metrics', 'grounded,token_f1,entity_recall,personal_data', '--plugin', path('own.mjs', plugin)],
      ...['--rules', path('rules.json', JSON.stringify(rules)), '--max-flagged', 'rule_wombat=0'],
      ...['--mode', 'judge', '--judge-url', mock.url, '--no-cache', '--models', path('none')],
      ...['--report', 'r.html', '--report', 'r.md', '--junit', 'j.xml', '--summary', 's.md', ...flags],
    ],
    { cwd: path(), env: { CHAMBERS_JUDGE_KEY: JUDGE_KEY } },
  );
  const files = Object.fromEntries(FOR_PEOPLE.map((name) => [name, readFileSync(path(name), 'utf8')]));
  return { code, stdout, stderr, files };
}

const holding = (pattern, texts) =>
  Object.entries(texts).flatMap(([name, text]) => {
    const at = text.search(pattern);
    return at < 0 ? [] : `${name}: ${text.slice(Math.max(0, at - 80), at + 40)}`;
  });
const verdictsIn = (stderr) => stderr.match(/^Gate \w+: \w+/gm);

beforeAll(() => evaluate(true, '--bundle', 'old.chambers'));

it('masks by default, removes keys always, and gives the same verdicts either way', async () => {
  const masked = await evaluate(false, '--baseline', 'old.chambers', '--mask');
  const plain = await evaluate(
    false,
    '--baseline',
    'old.chambers',
    '--no-mask',
    '--out',
    'o.csv',
    '--bundle',
    'new.chambers',
  );
  const usual = await evaluate(false);
  const compared = await chambers(['compare', 'old.chambers', 'new.chambers'], { cwd: path() });
  const everything = ({ files, stdout, stderr }) => ({ ...files, stdout, stderr });

  for (const texts of [everything(masked), { ...usual.files, stderr: usual.stderr }, everything(compared)])
    expect(holding(ANY_PERSONAL, texts)).toEqual([]);
  expect(holding(/7946/, everything(plain))).toHaveLength(6);
  for (const run of [masked, plain, usual, compared]) {
    expect(holding(ANY_KEY, everything(run))).toEqual([]);
    expect(holding(/^\s*::|##\w*\[/m, { stdout: run.stdout, stderr: run.stderr })).toEqual([]);
  }
  const kept = {
    table: readFileSync(path('o.csv'), 'utf8'),
    bundle: String(gunzipSync(readFileSync(path('new.chambers')))),
  };
  expect([holding(/known-form/, kept).length, holding(/\[key\]/, kept).length]).toEqual([0, 2]);
  expect([masked.code, verdictsIn(masked.stderr)]).toEqual([plain.code, verdictsIn(plain.stderr)]);
});

it('without text, names nothing that the user wrote', async () => {
  const { files } = await evaluate(false, '--baseline', 'old.chambers', '--no-text', '--no-mask');
  expect(holding(/wombat|postbox|7946|Bay \d/i, files)).toEqual([]);
  expect(holding(/Own rule/, files)).toHaveLength(4);
});

it('blots out a key that it was given, wherever that stands', async () => {
  const rows = range(24).map((row) => ({
    id: `${row} ${JUDGE_KEY}`,
    question: `${'ab '.repeat(3 * row)}${JUDGE_KEY}?`,
    answer: `Use ${JUDGE_KEY}.`,
  }));
  const { code, stdout, stderr } = await chambers(
    [
      ...['eval', path('keyed.jsonl', jsonLines(rows)), '--no-mask', '--models', path('none')],
      ...['--rules', path('use.json', '[{ "id": "use", "never": "use" }]'), '--max-flagged', 'rule_use=0'],
      ...['--report', 'r.html', '--report', 'r.md', '--junit', 'j.xml', '--summary', 's.md'],
    ],
    { cwd: path(), env: { CHAMBERS_JUDGE_KEY: JUDGE_KEY } },
  );
  const files = Object.fromEntries(FOR_PEOPLE.map((name) => [name, readFileSync(path(name), 'utf8')]));
  expect([code, holding(/judge-key|known-form/, { ...files, stdout, stderr })]).toEqual([1, []]);
  expect(holding(/█/, { ...files, stdout })).toHaveLength(5);
});
