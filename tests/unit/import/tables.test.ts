// Tables as people keep them: with no header, with totals, in their own number style, week after week.
import { describe, expect, it } from 'vitest';
import { recalled, shapeOf, toStore } from '../../../src/import/columns/remembered';
import { readTable } from '../../../src/import/files/read-table';
import { interpret } from '../../../src/import/interpret';
import { chatLog } from '../../support/logs';
import { fixture, read } from '../../support/reading';

const file = (name) => fixture(`tables/${name}.csv`);
const questionsOf = async (...given) => (await read(...given)).samples.map(({ question }) => question);

describe('no row is lost', () => {
  it('from a file with no header', async () => {
    const { samples, questions } = await read(file('nohead'));
    expect([samples.length, questions]).toMatchObject([5, [{ about: 'guess' }]]);
    expect(samples[0].answer).toBe('The X200 kettle has a two-year warranty.');
    const titled = await read(`March audit\n${file('nohead')}`);
    expect([titled.samples, titled.notes[1]]).toEqual([samples, expect.stringContaining('The rows begin in line 2')]);
  });

  it.each([
    ['Where is the lift?\tBy the north door.\nMay I bring a dog?\tYes, on a lead.', 2],
    ['Where is the lift?\tBy the north door.', 1],
    ['1,Capital of Peru?,Lima\n2,Which letter is first?,A\n3,Capital of Chile?,Santiago\n', 3],
    ['apple,red\nmoon,cheese\nParis,France\n', 3],
    ['Two plus two,4\nWho wrote Emma,Austen\n', 2],
    ['Refunds\nWhere is the lift?\nIs it free?\n', 3],
    ['Where is it?,It is upstairs.\nPlease reset my password,That is done.\n', 2],
  ])('from %j', async (text, count) => {
    expect((await read(text)).samples).toHaveLength(count);
  });

  it.each([
    [['Where is the lift?', 'When do you open?', 'If I am late, can I still come in?', 'Is it free?']],
    [['Hi, where is the lift?', 'Thanks, and the stairs?']],
    [['Tell me about refunds', 'Is 1,000 too many?', 'Do you sell tea, coffee, or juice?']],
    [['Where is the lift?', 'I am late; may I come in?']],
  ])('from the list %j', async (lines) => {
    expect(await questionsOf(lines.join('\n'))).toEqual(lines);
    expect(await questionsOf(['Question', ...lines].join('\r\n'))).toEqual(lines);
  });

  it('and a header that names no field is still a header', async () => {
    const form =
      'What did they ask?,What did the bot say?\nWhere is the lift?,By the north door.\nIs it free?,It costs two euros.\n';
    for (const table of [form, 'cust_txt,bot_txt\napple,red\nmoon,cheese\n', 'Fruit,Price\napple,2\npear,3\n'])
      expect((await read(table)).samples).toHaveLength(2);
    expect((await read(form, {}, { headerRow: 0 })).samples).toHaveLength(3);
  });
});

it.each(['role', 'type'])('a column “%s” does not make a table of messages', async (name) => {
  const { samples } = await read(file(name));
  expect(samples).toHaveLength(4);
  expect(samples[1]).toMatchObject({ question: 'What does shipping cost?', answer: 'Shipping costs $12.' });
});

describe('number style is decided by column', () => {
  it('where its cells show it', async () => {
    const { samples } = await read(file('decimal-comma-column'));
    expect(samples.map(({ extra }) => Number(extra.latency))).toEqual([0.8, 1.25, 0.125, 2.75, 1250.5, 1.5]);
    const mixed = await read('answer;cost;tokens\na;€1.250;1,250\nb;€2,50;1,250,000\n');
    expect(mixed.samples[0].extra).toEqual({ cost: '€1250', tokens: '1,250' });
  });

  it('or else by the other columns, or else with a note', async () => {
    expect((await read('answer;score;latency\na;0,5;1,250\n')).samples[0].extra.latency).toBe('1.250');
    expect((await read('answer;latency\na;1,250\n')).notes).toEqual([expect.stringContaining('mark thousands')]);
  });
});

describe('a row that sums up the others', () => {
  const rows = 'id,question,answer,latency\nr1,Where?,Here.,1.5\nr2,When?,Now.,2\n';

  it.each([file('total-row'), `${rows},Moyenne,,1.75\n`, `${rows}Yhteensä,,,3.5\n`, `${rows},,,3.5\n`])(
    'is left out, and named (%#)',
    async (content) => {
      const { samples, notes } = await read(content);
      expect([samples.length, notes]).toEqual([2, [expect.stringMatching(/left out: line 4/)]]);
    },
  );

  it.each(['r3,Total,42,1', 'r3,What is the total?,,3.5', 'r3,,,9'])('is not %s', async (row) => {
    expect((await read(`${rows}${row}\n`)).samples).toHaveLength(3);
  });
});

it('knows a reference by its adjective, and hints at one with an unknown name', async () => {
  expect((await read(file('french'))).samples[1].reference).toEqual(['18 h']);
  const { unusedHint } = await read(file('french').toString().replace('attendu', 'cible'));
  expect(unusedHint).toMatchObject({ columns: ['cible'], fields: expect.arrayContaining(['reference']) });
  expect((await read('question,answer,team\nWhy?,Because it is.,red\n')).unusedHint).toBeUndefined();
});

it('reads UTF-16 that has a byte order mark', async () => {
  const bytes = Buffer.from('\ufeffquestion\tanswer\r\nOù ?\tLà.\r\n', 'utf16le');
  for (const content of [bytes, Buffer.from(bytes).swap16()]) expect(await questionsOf(content)).toEqual(['Où ?']);
});

it('refuses one column as both answer and passages', async () => {
  const { questions } = await read(file('four'), { mapping: { answer: ['kb'], contexts: ['kb'] } });
  expect(questions).toMatchObject([{ about: 'clash', field: 'contexts' }]);
});

describe('what was chosen for an earlier file', () => {
  const tableOf = (content) => readTable(new Blob([content]), 'file');
  async function next(first, choices, second) {
    const [earlier, table] = [await tableOf(first), await tableOf(second)];
    expect(shapeOf(table)).toBe(shapeOf(earlier));
    return interpret(table, recalled(toStore(choices, earlier), table));
  }
  const split = { mapping: { question: ['cust_txt'], answer: ['bot_txt'], contexts: ['kb_blob'] }, separator: '~~' };

  it('splits the passages again where most cells hold the separator, and otherwise offers it', async () => {
    expect((await next(file('week1'), split, file('week2'))).samples[0].contexts).toHaveLength(3);
    const rare = await next(
      file('week1'),
      split,
      file('week2').toString().replaceAll('~~', '').replace('PayPal', 'Pay~~Pal'),
    );
    expect([rare.samples[1].contexts.length, rare.splitHint.separator]).toEqual([1, '~~']);
  });

  it('does not hide answers that have come since', async () => {
    const none = { mapping: { question: ['Ask'], answer: [] } };
    expect((await next(file('noans1'), none, file('noans1'))).questions).toEqual([]);
    expect((await next(file('noans1'), none, file('noans2'))).mapping.answer).toEqual(['Bot said']);
    // Earlier versions did not store which columns were empty.
    expect(recalled(none, await tableOf(file('noans2'))).mapping).toEqual({ question: ['Ask'] });
  });

  it('does not pass from one log to another, nor between files with no header', async () => {
    const log = JSON.stringify(chatLog);
    const { samples } = await next(log, { mapping: { answer: [], contexts: [] } }, log);
    expect(samples).toEqual((await read(log)).samples);
    expect(shapeOf(await tableOf(file('nohead')))).toBeUndefined();
  });
});

it('takes a dash under the header for a column with no unit', async () => {
  expect(await questionsOf('question,answer,score\n,,-\nWhy?,So.,1\n')).toEqual(['Why?']);
});
