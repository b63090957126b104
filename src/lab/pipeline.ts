import { CellFailure, Halt } from '../core/errors';
import type { LabQuestion, LabSettings } from '../core/lab';
import { at } from '../core/lists';
import type { Judge } from '../core/ports';
import { quoted } from '../core/quoting';
import type { Sample } from '../core/sample';
import { chunksAt, type Chunk } from './chunks';
import { answerPrompt, ANSWERER, ASK_DRAFT } from './prompts';
import type { Index } from './search';

/** A reply that fails costs one row, not the whole job. */
function asFailure(error: unknown): CellFailure {
  if (error instanceof CellFailure) return error;
  throw error;
}

/** A gold passage is found when any of its chunks is retrieved, so recall means the same at every chunk size. */
function goldIds(gold: readonly string[], found: readonly Chunk[], { chunks }: Index): string[] | undefined {
  const ids = gold
    .map((passage) => chunksAt(passage, chunks))
    .flatMap((own) => (found.find((chunk) => own.includes(chunk)) ?? own[0])?.id ?? []);
  return ids.length && ids.length === gold.length ? ids : undefined;
}

/** Retrieves for one question and, if there is a generator, has it answer. */
export async function labRow(
  id: string,
  asked: LabQuestion,
  index: Index,
  { k, generator }: LabSettings,
  model: Judge,
): Promise<Sample> {
  const { question, reference, gold, generated } = asked;
  const found = await index.search(question, k);
  const contexts = found.map(({ text }) => text);
  const reply =
    generator &&
    (await model
      .write('', answerPrompt(generator.prompt, question, contexts), { kind: 'text', maxTokens: 200 }, ANSWERER)
      .catch(asFailure));
  return {
    id,
    question,
    answer: Array.isArray(reply) ? at(reply, 0) : undefined,
    contexts,
    context_ids: found.map((chunk) => chunk.id),
    reference,
    reference_contexts: gold,
    reference_context_ids: gold && goldIds(gold, found, index),
    extra: {
      'question from': generated ? 'a model' : 'the user',
      ...(reply instanceof CellFailure && { 'no answer because': reply.message }),
    },
  };
}

const LABEL = /^\**(?:q(?:uestion)?|a(?:nswer)?|问题?|答案?|질문|답변?)\**[:：][*\s]*/iu;

/** A question that the passage answers, with its reference; nothing if the model's reply is unusable. */
export async function draftQuestion(passage: string, model: Judge): Promise<LabQuestion | undefined> {
  const reply = await model
    .write(quoted('source', passage), ASK_DRAFT, { kind: 'lines', min: 2, max: 2, maxTokens: 200 })
    .catch(asFailure);
  if (reply instanceof CellFailure && reply.cause === 'server_error') throw new Halt(reply.message);
  const [question, reference] = Array.isArray(reply) ? reply.map((line) => line.replace(LABEL, '')) : [];
  return question && reference ? { question, reference: [reference], gold: [passage], generated: true } : undefined;
}
