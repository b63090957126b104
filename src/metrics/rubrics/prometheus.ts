import { CellFailure } from '../../core/errors';
import { at } from '../../core/lists';
import type { Ports } from '../../core/ports';
import type { Rubric } from '../../core/rubric';
import type { Sample } from '../../core/sample';
import { filled, templateOf } from './prompt';

/** The wire format of Prometheus 2 (Kim et al., 2024). The section headings are the ones that it was trained on. */
const SYSTEM = 'You are an impartial assessor. Judge strictly by the rubric, and give clear reasons.';
const MAX_TOKENS = 1024;

const GRADING = `###Task Description:
Below are an instruction, a response to it, perhaps a reference answer that deserves a 5, and a score rubric. Assess the response by the rubric and by nothing else. Write your feedback first, then a whole number from 1 to 5, in this form and with nothing after it: "Feedback: (your feedback) [RESULT] (the number)"

###The instruction to evaluate:
{question}{contexts}

###Response to evaluate:
{answer}

{reference}###Score Rubrics:
[{criterion}]
{levels}

###Feedback: `;

/** Users' text cannot open a section or give a result. */
const inert = (text = ''): string => text.replace(/#{3,}/g, '#').replace(/\[(RESULT|SCORE)\]/gi, '($1)');

const referenceSection = (heading: string, [reference]: string[] = []): string =>
  reference ? `###${heading}:\n${inert(reference)}\n\n` : '';

export interface Ruling {
  feedback: string;
  result: string;
}

/** The marker that was asked for, then those that the model is known to write in its place, at the reply's very end. */
const MARKERS = [
  /\[RESULT\]/gi,
  /\[SCORE\]/gi,
  /\b(?:score|result)(?: is| of)?(?=[\s:(*[]+\w(?:\s*(?:\/|out of)\s*5)?[\s.)*\]]*$)/gi,
];

/** Reads the last marker of the reply, and nothing else. */
export function parseRuling(reply: string, results: readonly string[]): Ruling {
  const [marker] = MARKERS.flatMap((pattern) => [...reply.matchAll(pattern)].slice(-1));
  const result =
    marker &&
    /^[\s:(*[]*(?:Response |Score:? )?(\w+)(?:\s*(?:\/|out of)\s*5)?[ .)*\]]*(?:\n|<\/s>|$)/.exec(
      reply.slice(marker.index + marker[0].length),
    )?.[1];
  if (!marker || !result || !results.includes(result)) {
    throw new CellFailure('bad_reply', `The judge's reply does not end in [RESULT] and one of ${results.join(', ')}.`);
  }
  return {
    feedback: reply
      .slice(0, marker.index)
      .replace(/^\s*Feedback:/, '')
      .trim(),
    result,
  };
}

type Asked = Pick<Ports, 'judge' | 'method'>;

/** Its chat template has no system role, so the system prompt opens the user's turn. */
async function ask({ judge, method }: Asked, prompt: string, results: readonly string[]): Promise<Ruling> {
  const whole = `${method.prompts?.system ?? SYSTEM}\n\n${prompt}`;
  return parseRuling(at(await judge.write('', whole, { kind: 'raw', maxTokens: MAX_TOKENS }, ''), 0), results);
}

export function gradeAsPrometheus(ports: Asked, rubric: Rubric, sample: Sample): Promise<Ruling> {
  const prompt = filled(templateOf(rubric, GRADING), {
    question: inert(sample.question),
    answer: inert(sample.answer),
    contexts: rubric.usesContexts
      ? (sample.contexts ?? []).map((passage) => `\n\nSource: ${inert(passage)}`).join('')
      : '',
    reference: rubric.usesReference ? referenceSection('Reference Answer (Score 5)', sample.reference) : '',
    criterion: inert(rubric.criterion),
    levels: rubric.levels.map((level, index) => `Score ${index + 1}: ${inert(level)}`).join('\n'),
  });
  return ask(ports, prompt, ['1', '2', '3', '4', '5']);
}

const COMPARING = `###Task Description:
Below are an instruction, two responses to it, perhaps a reference answer, and a score rubric. Compare the responses by the rubric and by nothing else. Write your feedback first, then the letter of the better one, in this form and with nothing after it: "Feedback: (your feedback) [RESULT] (A or B)"

###Instruction:
{question}

###Response A:
{answer_a}

###Response B:
{answer_b}

{reference}###Score Rubric:
[{criterion}]

###Feedback: `;

export function compareAsPrometheus(
  ports: Asked,
  criterion: string,
  sample: Sample,
  a: string,
  b: string,
): Promise<Ruling> {
  const slots = {
    question: inert(sample.question),
    answer_a: inert(a),
    answer_b: inert(b),
    reference: referenceSection('Reference Answer', sample.reference),
    criterion: inert(criterion),
  };
  return ask(ports, filled(ports.method.prompts?.pairwise ?? COMPARING, slots), ['A', 'B']);
}
