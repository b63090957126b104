import type { Signals } from '../../checking/logistic';
import { factWords } from '../../checking/source-index';
import { share } from '../../core/lists';
import type { Embedder } from '../../core/ports';
import { plain } from '../../text/structure/plain';
import { isAmong, keysOf, words, type Word } from '../../text/wording/words';
import { similarityToAll } from './similarity';

/** With few other words, such a question asks for all that is known of a topic, and is less like what answers it. */
const ASKS_FOR_TOPIC = /^\s*(?:what(?:['’]s| is| are| about)|tell me about|describe|explain)\b/i;

/** The words by which a reference answers: a passage that is only on the topic has the question's, and lacks these. */
function answering(question: string, reference: string): Word[] {
  const asked = keysOf(words(question));
  const own = factWords(plain(reference)).filter((word) => !isAmong(word, asked));
  return own.length ? own : factWords(question);
}

function coverOf(wanted: readonly Word[], window: string): number {
  const keys = keysOf(words(window));
  return share(wanted, (word) => isAmong(word, keys));
}

/** A passage's windows, the likeliest to be useful first. It takes no model. */
export function likeliestFirst(windows: readonly string[], question: string, reference = ''): string[] {
  const wanted = [factWords(question), answering(question, reference)];
  return windows
    .map((window) => ({ window, cover: wanted.reduce((total, some) => total + coverOf(some, window), 0) }))
    .sort((a, b) => b.cover - a.cover)
    .map(({ window }) => window);
}

/** What tells whether a window of a passage answers the question or, given a reference, gives what that says. */
export async function passageSignals(
  window: string,
  question: string,
  reference: string | undefined,
  embedder: Embedder,
): Promise<Signals> {
  const asked = factWords(question);
  const signals = {
    cosine: await similarityToAll(embedder, reference ? [question, reference] : [question], window),
    questionCover: coverOf(asked, window),
  };
  const isBroad = Number(asked.length <= 3 && ASKS_FOR_TOPIC.test(question));
  if (!reference) return { ...signals, questionLength: Math.log1p(asked.length), isBroad };
  const wanted = answering(question, reference);
  return { ...signals, referenceCover: coverOf(wanted, window), referenceLength: Math.log1p(wanted.length) };
}
