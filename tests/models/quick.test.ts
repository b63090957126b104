// Quick mode on the real encoders.
import { describe, expect, it } from 'vitest';
import { range } from '../../src/core/lists';
import { METRICS } from '../../src/metrics';
import { realModels } from '../support/models';
import { evaluatorOn, sample, scoreOn, slice } from '../support/scoring';

const score = (id, fields) => scoreOn(realModels(), id, fields);

describe('grounded', () => {
  it.each([
    ['Opens at 9.', 'Parking is free.', 'not_mentioned'],
    ['The usual dose is 5 mg a day.', 'The usual dose is 50 mg a day.', 'contradicted'],
    ['The policy covers flood damage.', 'The policy does not cover flood damage.', 'contradicted'],
    ['Notice must be given 5 days ahead.', 'Notice must be given 5 weeks ahead.', 'contradicted'],
    ['The hotel has a pool and a gym.', 'Every guest receives a free helicopter tour.', 'not_mentioned'],
  ])('against %j, fails %j as %s', async (context, answer, verdict) => {
    expect(await score('grounded', { answer, contexts: [context] })).toMatchObject({
      pass: false,
      evidence: [{ verdict }],
    });
  });

  it.each([
    ['Is the pool heated?', 'The pool is unheated.', 'No.', 'Yes.'],
    ['Who designed the bridge?', 'The bridge was designed by Ada Holt in 1931.', 'Ada Holt', 'Ben Cole'],
    [
      'What does it cost?',
      'The Basic plan costs $5.',
      '| Plan | Cost |\n|---|---|\n| Basic | $5 |',
      '| Plan | Cost |\n|---|---|\n| Basic | $8 |',
    ],
  ])('for %j and %j, passes %j and fails %j', async (question, context, right, wrong) => {
    const passes = async (answer) => (await score('grounded', { question, answer, contexts: [context] })).pass;
    expect([await passes(right), await passes(wrong)]).toEqual([true, false]);
  });

  it('finds the evidence in the last line of 9,000 tokens', async () => {
    const context = `${range(1200)
      .map((index) => `Shelf ${index} holds spare parts.`)
      .join(' ')}\nThe spare key is kept under the mat.`;
    const { pass, evidence } = await score('grounded', { answer: 'The key is under the mat.', contexts: [context] });
    expect([pass, slice(context, evidence[0].sources[0])]).toEqual([true, 'The spare key is kept under the mat.']);
  });

  it('passes a long paraphrase of a short source, with hardly a word in common', async () => {
    const { pass } = await score('grounded', {
      answer: 'The physician advised the patient to stop smoking immediately to avoid further cardiac damage.',
      contexts: ['His doctor told him to quit cigarettes right away, so that his heart would not be harmed any more.'],
    });
    expect(pass).toBe(true);
  });

  it('calls an answer poor when its passages only share its setting', async () => {
    const { band } = await score('faithfulness', {
      question: 'How do members book the sauna at the club?',
      answer:
        'Members book the sauna at the front desk. The club asks members to bring a towel. A sauna booking can be moved. Staff at the desk help with bookings.',
      contexts: [
        'Members park behind the club. The front gate closes at dusk. Staff can help with a flat tyre.',
        'The club shop sells rackets and balls. Members get a discount. Ask at the desk for restringing.',
      ],
    });
    expect(band).toBe('poor');
  });

  it('finds a word that a PDF broke, and points into the original', async () => {
    const context = 'It is slow. The model was improved by ﬁne-\ntuning on letters.';
    const { pass, evidence } = await score('grounded', {
      answer: 'Fine-tuning on letters improved the model.',
      contexts: [context],
    });
    expect([pass, evidence[0].absent, slice(context, evidence[0].sources[0])]).toEqual([true, [], context.slice(12)]);
  });

  it('reads a control token as text', async () => {
    expect(
      (await score('grounded', { answer: 'It rains. [SEP] The shop gives away gold.', contexts: ['It rains.'] })).pass,
    ).toBe(false);
  });
});

describe('an answer that declines', () => {
  const asked = { question: 'What is the fax number?', answer: 'No idea, sorry.' };

  it('is skipped by faithfulness', async () => {
    expect(await score('faithfulness', { ...asked, contexts: ['Call us.'] })).toMatchObject({
      status: 'skipped',
      reason: 'declined',
    });
  });

  it.each([
    ['Our fax is 555 0100.', 'wrong refusal'],
    ['Our phone is 555 0100.', 'right refusal'],
  ])('given %j is a %s', async (context, band) => {
    expect(await score('declined', { ...asked, contexts: [context] })).toMatchObject({ value: 1, band });
  });
});

describe('answers', () => {
  const correctness = async (answer, reference) =>
    (await score('answer_correctness', { answer, reference: [reference] })).value;

  it('credits a partly right sentence by its details', async () => {
    const reference = 'Einstein was born in 1879 in Germany.';
    expect(await correctness('In Germany, in 1879, Einstein was born.', reference)).toBeGreaterThan(0.9);
    expect(await correctness('Einstein was born in 1879 in Spain.', reference)).toSatisfy(
      (value) => value > 0.4 && value < 0.75,
    );
    expect(await correctness('Jan 15', 'January 15')).toBeGreaterThan(0.9);
  });

  it.each(['Basic costs $10 a month.', 'Pro costs $35 a month.'])('fails %j for another price', async (answer) => {
    const row = { question: 'How much is Pro?', answer, reference: ['$25 a month'] };
    expect((await score('answer_match', row)).pass).toBe(false);
  });

  it('asks a bare yes or no only for the reference’s verdict', async () => {
    const row = { question: 'Can I swim off the pier?', reference: ['No, the current pulls people under.'] };
    expect((await score('answer_match', { ...row, answer: 'No.' })).pass).toBe(true);
    expect((await score('answer_match', { ...row, answer: 'Yes.' })).pass).toBe(false);
  });

  it.each([
    ['What is the booking fee?', '2.5%', true],
    ['Who signs the log?', 'The first mate', true],
    ['What is the island called?', '2.5%', false],
  ])('weighs the relevance to %j of the terse %j', async (question, answer, pass) => {
    expect((await score('answer_relevance', { question, answer })).pass).toBe(pass);
  });

  it('passes true extra detail, and shows precision and recall apart', async () => {
    const row = {
      question: 'How long does a refund take?',
      reference: ['Ten days.'],
      answer: 'A refund takes ten days. It goes to your card. You get an email. No fee is charged.',
    };
    expect((await score('answer_match', row)).pass).toBe(true);
    expect((await score('answer_match', { ...row, answer: 'A refund takes six weeks.' })).pass).toBe(false);
    const { precision, recall } = (await score('answer_correctness', row)).parts;
    expect([precision < 0.5, recall]).toEqual([true, 1]);
  });

  it('takes a hedged distance as relevant, and another subject as not', async () => {
    const passes = async (answer) =>
      (await score('answer_relevance', { question: 'How far is the station?', answer })).pass;
    expect([
      await passes('About 3 km, depending on the route.'),
      await passes('Our soup is made fresh daily.'),
    ]).toEqual([true, false]);
  });
});

it('tells a useful passage from junk', async () => {
  const contexts = [
    'Refunds are paid within ten days.',
    'Otters eat fish.',
    'The piano has 88 keys.',
    'Mars is red.',
    'Knead the dough well.',
  ];
  expect((await score('context_relevance', { question: 'How long does a refund take?', contexts })).value).toBe(0.2);
});

it.each([
  [
    'How long does a refund take?',
    'Refunds are paid within ten days.',
    'To ask for a refund, write to our support team.',
  ],
  [
    'Which two chemicals does the Aldon plant add to the river water before it is filtered?',
    'Before filtering, the Aldon plant adds two chemicals to the river water: alum and lime.',
    'The Aldon plant opened in 1974, and guided tours of its grounds can be booked in summer.',
  ],
])('for %j, tells a passage that answers from one on the topic', async (question, ...contexts) => {
  const { evidence } = await score('context_relevance', { question, contexts });
  expect(evidence.map(({ useful }) => useful)).toEqual([true, false]);
});

async function expectRelevant(question, context) {
  const { evidence } = await score('context_relevance', { question, contexts: [context, 'The lift is out of order.'] });
  expect(evidence.map(({ useful }) => useful)).toEqual([true, false]);
}

it.each([
  ['What is the refund policy?', 'Refunds are given for 30 days after purchase.'],
  ['What are the rules on pets?', 'Cats and dogs may stay in ground-floor rooms for a small charge.'],
])('for the broad %j, finds %j relevant', expectRelevant);

// A known miss of the standard checker. Once it finds this one, move it to the list above.
it.fails('finds a refund policy that is all in other words', () =>
  expectRelevant('What is the refund policy?', 'Items can be returned within 30 days of delivery for your money back.'),
);

it('grades a passage for the question, though the reference says otherwise', async () => {
  const row = { question: 'When does the museum open?', contexts: ['The museum opens at ten.'], reference: ['At 9.'] };
  const values = [await score('context_relevance', row), await score('context_precision', row)].map(
    ({ value }) => value,
  );
  expect(values).toEqual([1, 0]);
});

it.each([
  ['All repairs are free, including screens and batteries. Batteries are not free.', 1],
  ['The tower, built of local stone in 1820, is 30 m tall. The tower was built in 1920.', 1],
  ['The price of Basic is $5. The price of Pro is $9.', 0],
  ['Basic costs $5. Pro costs $9.', 0],
])('in %j, finds %d conflicts', async (answer, count) => {
  const { evidence } = await score('reference_free', { answer });
  expect(evidence.filter(({ kind }) => kind === 'conflict')).toHaveLength(count);
});

it('scores every quick metric, and the same again from nothing', async () => {
  const contexts = ['The ferry leaves Holt at 9 and takes 40 minutes.', 'Dogs stay on deck.'];
  const row = sample({
    question: 'When does the ferry leave?',
    answer: 'It leaves Holt at 9 [1]. Tea is free. I have booked your seat.',
    contexts,
    reference: ['It leaves at 9.'],
    reference_contexts: [contexts[0]],
    other_answers: ['At 9.'],
    history: [{ role: 'assistant', content: 'The ferry leaves from Holt.' }],
    tool_calls: [{ name: 'timetable', arguments: { port: 'Holt' } }],
    reference_tool_calls: [{ name: 'timetable', arguments: { port: 'Holt' } }],
    expected_outcome: 'The user is told when the ferry leaves.',
  });
  // That one needs documents, and tests/cli/verdicts.test.ts gives it some.
  const ids = METRICS.filter(({ id, uses }) => uses.quick && id !== 'document_coverage').map(({ id }) => id);
  const run = async () => (await evaluatorOn(realModels(), ids)).scoreRow(row);
  const cells = await run();
  expect(ids.filter((id) => !(cells[id].score.value >= 0 && cells[id].score.value <= 1))).toEqual([]);
  expect(await run()).toEqual(cells);
});
