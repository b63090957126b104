import { NO_ANSWER } from '../core/assistant';
import { CellFailure, Halt } from '../core/errors';
import type { LabQuestion, LabSettings } from '../core/lab';
import { at } from '../core/lists';
import type { Judge } from '../core/ports';
import { quoted } from '../core/quoting';
import type { Sample } from '../core/sample';
import { wordCover } from '../text/wording/words';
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

/** A row with the model's answer from its passages. One that gets none counts as failed, and says why. */
export async function answered(sample: Sample, prompt: string, model: Judge): Promise<Sample> {
  const { question = '', contexts = [] } = sample;
  const reply = await model
    .write('', answerPrompt(prompt, question, contexts), { kind: 'text', maxTokens: 200 }, ANSWERER)
    .catch(asFailure);
  const extra = { 'question from': sample.extra['question from'] };
  return reply instanceof CellFailure
    ? { ...sample, extra: { ...extra, error: `${NO_ANSWER} ${reply.message}` } }
    : { ...sample, answer: at(reply, 0), extra };
}

/** Retrieves for one question and, if there is a generator, has it answer. */
export async function labRow(
  id: string,
  asked: LabQuestion,
  index: Index,
  { k, generator }: LabSettings,
  model: Judge,
): Promise<Sample> {
  const { question, reference, generated } = asked;
  const [found, gold] = [await index.search(question, k), asked.isGoldInDoubt ? undefined : asked.gold];
  const sample: Sample = {
    id,
    question,
    answer: undefined,
    contexts: found.map(({ text }) => text),
    context_ids: found.map((chunk) => chunk.id),
    reference,
    reference_contexts: gold,
    reference_context_ids: gold && goldIds(gold, found, index),
    extra: { 'question from': generated ? 'a model' : 'the user' },
  };
  return generator ? answered(sample, generator.prompt, model) : sample;
}

/** A row that an assistant answered, without the passages that the lab retrieved for the `asked` one: they are not its own. */
export const withoutLabRetrieval = (sample: Sample, asked: Sample): Sample => ({
  ...sample,
  ...(sample.contexts === asked.contexts && { contexts: undefined, context_ids: undefined }),
  // These name the lab's chunks, which no other search knows.
  reference_context_ids: undefined,
});

/** A refusal, or a remark about the task, may name the passage's subject, but its second line is not drawn from the passage. */
function isDrawnFrom(passage: string, question: string, reference: string): boolean {
  const asks = /[?？؟;]\W*$/u.test(question) || wordCover(question, passage) >= 0.5;
  return asks && wordCover(reference, passage) >= 0.5;
}

const LABEL = /^\**(?:q(?:uestion)?|a(?:nswer)?|问题?|答案?|질문|답변?)\**[:：][*\s]*/iu;

/** A question that the passage answers, with its reference; nothing if the model's reply is unusable. */
export async function draftQuestion(passage: string, model: Judge): Promise<LabQuestion | undefined> {
  const reply = await model
    .write(quoted('source', passage), ASK_DRAFT, { kind: 'lines', min: 2, max: 2, maxTokens: 200 })
    .catch(asFailure);
  if (reply instanceof CellFailure && reply.cause === 'server_error') throw new Halt(reply.message);
  const [question, reference] = Array.isArray(reply) ? reply.map((line) => line.replace(LABEL, '')) : [];
  if (!question || !reference || !isDrawnFrom(passage, question, reference)) return undefined;
  return { question, reference: [reference], gold: [passage], generated: true };
}
