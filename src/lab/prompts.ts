import { InputError } from '../core/errors';
import { quoted } from '../core/quoting';
import { PLACEHOLDER } from '../core/rubric';

export const DEFAULT_PROMPT = `{passages}{question}Answer the question in a few sentences, from the sources alone. If they do not hold the answer, say so.`;
export const ANSWERER = 'You answer questions from the sources that you are given.';
export const ASK_DRAFT =
  'Write two lines in the language of the source. First, a question that it answers, and that makes sense to someone who has not seen it. Second, the answer in one sentence.';

const SLOTS = ['passages', 'question'];

export function checkPrompt(template: string): void {
  const names = Array.from(template.matchAll(PLACEHOLDER), ([, name = '']) => name);
  const [unknown, lacking] = [names.find((name) => !SLOTS.includes(name)), SLOTS.find((name) => !names.includes(name))];
  if (unknown) throw new InputError(`The prompt has {${unknown}}; the placeholders are {passages} and {question}.`);
  if (lacking) throw new InputError(`The prompt lacks {${lacking}}.`);
}

export function answerPrompt(template: string, question: string, passages: readonly string[]): string {
  return template.replace(PLACEHOLDER, (_, name) =>
    name === 'question' ? quoted('question', question) : passages.map((text) => quoted('source', text)).join(''),
  );
}
