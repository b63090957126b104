// The trained checkers, on answers as assistants write them. None of these sentences is in their training data.
import { describe, expect, it } from 'vitest';
import { evidenceOf } from '../../src/core/evidence';
import { realModels } from '../support/models';
import { evaluatorOn, sample, scoreOn, slice } from '../support/scoring';

const score = (id, fields, checker = 'standard') =>
  scoreOn(realModels(checker), id, fields, { checker, hasAnswers: true });
const LAKE = {
  question: 'How deep is Lake Orvin?',
  contexts: ['Lake Orvin lies in the north of the province. It is 41 metres deep.'],
};
const FACT = 'Lake Orvin is 41 metres deep.';
const checkedIn = async (answer, checker?) =>
  evidenceOf((await score('grounded', { ...LAKE, answer }, checker)).evidence, 'claim').map(({ at }) =>
    slice(answer, at),
  );

describe('sentences that hold no fact', () => {
  it.each([
    `Hey there! Happy to look into that for you. ${FACT} Enjoy your trip!`,
    `Good morning, and thanks for waiting. ${FACT}`,
    `¡Hola! ${FACT} I'd recommend contacting our team. This is not financial advice.`,
    `We’re sorry to hear about your trip. I totally understand your concern. ${FACT}`,
    `Dear Ms. Okafor,\n\n${FACT}\n\nKind regards,\nThe Ferry Team`,
    `${FACT}\n\n**Sources:**\n\n1. Lakes Guide, page 4\n2. https://example.org/lakes`,
    `${FACT} Which part of the shore are you visiting?`,
    `${FACT} I couldn't find anything about its width.`,
  ])('are left out of %j', async (answer) => {
    expect(await checkedIn(answer)).toEqual([FACT]);
  });

  it('are shown as such', async () => {
    const { pass, evidence } = await score('grounded', { ...LAKE, answer: `Hello! ${FACT}` });
    expect([pass, evidenceOf(evidence, 'marker')]).toMatchObject([true, [{ type: 'no_fact', text: 'Hello!' }]]);
  });

  it.each([
    "Would you like me to apply the £50 credit you're entitled to?",
    'We cannot provide refunds after 30 days.',
    'I am happy to confirm that your refund went through.',
    'Sorry for the delay, but the ferry has sunk.',
    'Thanks for asking — dogs travel free.',
    'Let us know before Friday or lose your seat.',
    'Feel free to contact us on 555-0199.',
    'Did you know that dogs travel free?',
  ])('do not include %j', async (sentence) => {
    const { pass, parts } = await score('grounded', { ...LAKE, answer: `${FACT} ${sentence}` });
    expect([pass, parts]).toEqual([false, { claims: 2, supported: 1 }]);
  });
});

it.each([
  ['The source contains no answer to that.', 1],
  ['The context holds no answer to this question.', 1],
  ['That goes beyond what I was given, I’m afraid.', 1],
  ['We cannot provide refunds after 30 days.', 0],
  ['I could not find the depth, but it lies in the north.', 0],
  ['About 40 m, depending on the season.', 0],
])('%j declines: %d', async (answer, value) => {
  expect((await score('declined', { ...LAKE, answer })).value).toBe(value);
});

it.each([
  [
    'Which drugs are safe?',
    ['These drugs must be avoided in pregnancy:\n- Warfarin taken in the first trimester'],
    'Avoid these when pregnant:\n- Warfarin taken in the first trimester',
    'These drugs are safe in pregnancy:\n- Warfarin taken in the first trimester',
  ],
  [
    'How much does the Basic plan cost?',
    [
      'The Basic plan is for individuals. It costs $9 a month.',
      'The Enterprise plan is for companies. It costs $99 a month.',
    ],
    'The Basic plan is for individuals. It costs $9 a month.',
    'The Basic plan is for individuals. It costs $99 a month.',
  ],
  ['Can I get my money back?', ['Refunds are given for 30 days after purchase.'], 'Yes.', 'No.'],
  [
    'What is the Plus excess?',
    ['| Tier | Premium | Excess |\n|---|---|---|\n| Core | £12 | £250 |\n| Plus | £19 | £100 |'],
    'On Plus, your excess is **£100**.',
    'On Plus, your excess is **£250**.',
  ],
  ['What did I pay?', ['{"order": "A7", "total": 480.00, "currency": "GBP"}'], 'You paid £480.', 'You paid £840.'],
  ['How long is the trial?', ['The trial lasts 14 days.'], 'You get two weeks.', 'You get two months.'],
  ['What is the rate?', ['The rate is 3.40%.'], 'The rate is 3.4%.', 'The rate is 4.3%.'],
  ['How much was raised?', ['It raised €2,000,000.'], 'It raised €2 million.', 'It raised $2 million.'],
  [
    'When is it paid?',
    ['Claims are paid within 10 working days.'],
    'You’ll be paid within 10 business days.',
    'You’ll be paid within 10 calendar days.',
  ],
  ['What is the cap?', ['The cap is $50 per person.'], 'Each person has a $50 cap.', 'The cap is $50 per account.'],
  [
    'What if I pay late?',
    ['Late payment may lead to suspension.'],
    'You could be suspended.',
    'You will be suspended.',
  ],
])('for %j and %j, passes %j and flags %j', async (question, contexts, right, wrong) => {
  const passes = async (answer) => (await score('grounded', { question, answer, contexts })).pass;
  expect([await passes(right), await passes(wrong)]).toEqual([true, false]);
});

it('shows a right sum, and points at a wrong one', async () => {
  const row = { question: 'What does a year cost?', contexts: ['The plan costs $12 a month.'] };
  const [right, wrong] = ['That comes to $144 a year.', 'That comes to **$120** a year.'];
  expect(await score('grounded', { ...row, answer: right })).toMatchObject({
    pass: true,
    evidence: [{ workings: ['12 × $12 = $144'] }],
  });
  const { pass, evidence } = await score('grounded', { ...row, answer: wrong });
  expect([pass, evidence[0].wrongFigure, evidence[0].absent.map((span) => slice(wrong, span))]).toEqual([
    false,
    true,
    ['$120'],
  ]);
});

it('every metric reads the final answer alone', async () => {
  const ids = [
    'grounded',
    'answer_match',
    'answer_correctness',
    'answer_relevance',
    'semantic_similarity',
    'exact_match',
    'rouge_l',
  ];
  const evaluator = await evaluatorOn(realModels(), ids);
  const values = async (answer) =>
    Object.values(await evaluator.scoreRow(sample({ ...LAKE, answer, reference: [FACT] }))).map(
      ({ score }) => score.value,
    );
  expect(await values(`Maybe it is 18 metres. No, that is the area.\n</think>\n\n${FACT}`)).toEqual(await values(FACT));
});

it.each([
  ['Is the pool heated?', 'yes', 'no'],
  ['Can I bring a dog on the ferry?', 'No.', 'Yes.'],
])('for %j, %j is not correct against %j', async (question, answer, reference) => {
  const passes = async (text) =>
    (await score('answer_correctness', { question, answer: text, reference: [reference] })).pass;
  expect([await passes(answer), await passes(reference)]).toEqual([false, true]);
});

it.each([
  ['Bikes ride for $4 each way.', '$4', 'wrong refusal'],
  ['A bike takes 4 hooks.', '$4', 'right refusal'],
  ['Coffee is $4.', '$4', 'right refusal'],
  ['Bikes ride on the lower deck.', '$4', 'right refusal'],
  ['The fare for a bike is under review.', 'The documents do not say.', 'right refusal'],
])('weighs a refusal beside %j by the reference %j', async (context, reference, band) => {
  const row = {
    question: 'What is the fare for a bike?',
    answer: 'No idea.',
    contexts: [context],
    reference: [reference],
  };
  expect((await score('declined', row)).band).toBe(band);
});

describe('the multilingual checker', () => {
  it.each([
    [
      'Wie lange gilt die Garantie?',
      'Die Garantie gilt zwei Jahre. Akkus sind ausgenommen.',
      'Gern! Sie haben 24 Monate Garantie.',
      'Gern! Auch der Akku ist abgedeckt.',
    ],
    [
      '¿Puedo llevar a mi perro?',
      'Dogs are welcome, and travel free of charge.',
      '¡Hola! Sí, tu perro viaja gratis.',
      '¡Hola! Sí, tu perro viaja por 5 €.',
    ],
    ['保修多久？', '保修期为两年。电池除外。', '您好！产品保修两年。', '您好！产品可以免费送货上门。'],
    ['보증 기간은?', '보증 기간은 2년입니다. 배터리는 제외됩니다.', '2년 동안 보증됩니다.', '보증 기간은 5년입니다.'],
  ])('for %j and %j, passes %j and flags %j', async (question, context, right, wrong) => {
    const passes = async (answer) =>
      (await score('grounded', { question, answer, contexts: [context] }, 'multilingual')).pass;
    expect([await passes(right), await passes(wrong)]).toEqual([true, false]);
  });

  it.each(['我不知道。', '잘 모르겠습니다.', 'Je ne trouve pas cette information dans les documents.'])(
    'takes %j as declining',
    async (answer) => {
      expect((await score('declined', { answer }, 'multilingual')).value).toBe(1);
    },
  );
});
