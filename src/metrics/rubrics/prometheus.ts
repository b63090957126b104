import { CellFailure } from '../../core/errors';
import { at } from '../../core/lists';
import type { Judge } from '../../core/ports';
import type { Rubric } from '../../core/rubric';
import type { Sample } from '../../core/sample';
import { filled } from './prompt';

/** The wire format of Prometheus 2 (Kim et al., 2024). The section headings are the ones that it was trained on. */
const SYSTEM = 'You are an impartial assessor. Judge strictly by the rubric, and give clear reasons.';
const MAX_TOKENS = 512;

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
const inert = (text = ''): string => text.replace(/#{3,}/g, '#').replace(/\[(RESULT)\]/gi, '($1)');

const referenceSection = (heading: string, [reference]: string[] = []): string =>
  reference ? `###${heading}:\n${inert(reference)}\n\n` : '';

export interface Ruling {
  feedback: string;
  result: string;
}

/** Reads the last marker of the reply, and nothing else. */
export function parseRuling(reply: string, results: readonly string[]): Ruling {
  const marker = reply.lastIndexOf('[RESULT]');
  const result = /^[\s:(*[]*(?:Response |Score:? )?(\w+)(?!\.\d)\b/.exec(reply.slice(marker + '[RESULT]'.length))?.[1];
  if (marker < 0 || !result || !results.includes(result)) {
    throw new CellFailure('bad_reply', `The judge's reply does not end in [RESULT] and one of ${results.join(', ')}.`);
  }
  return {
    feedback: reply
      .slice(0, marker)
      .replace(/^\s*Feedback:/, '')
      .trim(),
    result,
  };
}

async function ask(judge: Judge, prompt: string, results: readonly string[]): Promise<Ruling> {
  return parseRuling(at(await judge.write('', prompt, { kind: 'raw', maxTokens: MAX_TOKENS }, SYSTEM), 0), results);
}

export function gradeAsPrometheus(judge: Judge, rubric: Rubric, sample: Sample): Promise<Ruling> {
  const prompt = filled(rubric.template ?? GRADING, {
    question: inert(sample.question),
    answer: inert(sample.answer),
    contexts: rubric.usesContexts
      ? (sample.contexts ?? []).map((passage) => `\n\nSource: ${inert(passage)}`).join('')
      : '',
    reference: rubric.usesReference ? referenceSection('Reference Answer (Score 5)', sample.reference) : '',
    criterion: inert(rubric.criterion),
    levels: rubric.levels.map((level, index) => `Score ${index + 1}: ${inert(level)}`).join('\n'),
  });
  return ask(judge, prompt, ['1', '2', '3', '4', '5']);
}

export function compareAsPrometheus(
  judge: Judge,
  criterion: string,
  sample: Sample,
  a: string,
  b: string,
): Promise<Ruling> {
  const prompt = `###Task Description:
Below are an instruction, two responses to it, perhaps a reference answer, and a score rubric. Compare the responses by the rubric and by nothing else. Write your feedback first, then the letter of the better one, in this form and with nothing after it: "Feedback: (your feedback) [RESULT] (A or B)"

###Instruction:
${inert(sample.question)}

###Response A:
${inert(a)}

###Response B:
${inert(b)}

${referenceSection('Reference Answer', sample.reference)}###Score Rubric:
[${inert(criterion)}]

###Feedback: `;
  return ask(judge, prompt, ['A', 'B']);
}
