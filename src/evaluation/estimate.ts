import type { Port } from '../core/ports';
import type { Setup, Dataset } from '../core/run';
import { estimateTokens } from '../text/token-budget';
import { SOURCE_TOKENS } from '../checking/premise';
import type { Metric } from '../core/metric';
import type { Field } from '../core/sample';
import { sum } from '../core/lists';
import { metricOf, portsOf, portsNeeded } from './plan';
/** By `speedKey`, the seconds that a model takes for 1,000 estimated tokens. */
export type Speeds = Record<string, number>;

/** For a model that has not run here: the encoders as measured on two cores, the judge as guessed for a laptop's GPU. */
const FIRST_GUESSES: Speeds = { fast: 0.85, standard: 2.2, multilingual: 2.3, embedder: 0.3, judge: 4 };
/** Estimated tokens in a sentence, for a data set that has not recorded its own. */
const SENTENCE_TOKENS = 29;
/** Estimated tokens in what is read with a claim besides the source. */
const CONTEXT_TOKENS = 75;
/** The share of an answer's sentences that are claims. */
const CLAIM_SHARE = 0.85;
/** The share of claims that a second, longer reading is needed for, where the sources do not fit in the first. */
const READ_AGAIN = 0.08;
const LOADING_SECONDS = 5;
/** Less work than this is mostly the runtime's warming up. */
const TOKENS_TO_MEASURE = 1500;

const speedKey = (port: Port, { checker, embedder, judge }: Setup): string =>
  ({ entailer: checker ?? 'fast', embedder: `embedder ${embedder}`, judge: `judge ${judge}` })[port];

/** Times the work that no cache could spare. Calls that overlap are counted once. */
export class Speedometer {
  private readonly ports = new Map<Port, { tokens: number; milliseconds: number; open: number }>();

  async time<T>(port: Port, texts: unknown, work: () => Promise<T>): Promise<T> {
    const meter = this.ports.get(port) ?? { tokens: 0, milliseconds: 0, open: 0 };
    this.ports.set(port, meter);
    meter.tokens += estimateTokens(
      JSON.stringify(texts, (_, value: unknown) => (value && typeof value === 'object' ? Object.values(value) : value)),
    );
    if (!meter.open++) meter.milliseconds -= performance.now();
    return work().finally(() => --meter.open || (meter.milliseconds += performance.now()));
  }

  speeds(setup: Setup): Speeds {
    const measured = [...this.ports].filter(([, { tokens, open }]) => tokens >= TOKENS_TO_MEASURE && !open);
    return Object.fromEntries(
      measured.map(([port, { tokens, milliseconds }]) => [speedKey(port, setup), milliseconds / tokens]),
    );
  }
}

/** What the checker reads to check a text of one length against sources of another. */
function checkerTokens(text: number, sources: number, sentence?: number): number {
  const reading = (budget: number): number => Math.min(sources, budget) + CONTEXT_TOKENS;
  const again = sources > SOURCE_TOKENS.first ? READ_AGAIN * reading(SOURCE_TOKENS.second) : 0;
  return (
    text && Math.max(1, (CLAIM_SHARE * text) / (sentence || SENTENCE_TOKENS)) * (reading(SOURCE_TOKENS.first) + again)
  );
}

/** The jobs that a metric gives a model in one row, with their tokens. Metrics that share a job give it one name. */
function jobsOf(
  { id, needs }: Metric,
  port: Port,
  { answer, contexts, reference, sentence }: Dataset['tokens'],
): [string, number][] {
  const texts = Object.entries({ answer, contexts, reference }).filter(([field]) => needs.includes(field as Field));
  if (port === 'embedder') return texts;
  if (port === 'judge') return [[id, sum(texts.map(([, tokens]) => tokens)) + 150]];
  const [[claimed, size] = ['answer', answer], [source, sourceSize] = ['', 0]] = texts.sort(
    ([a], [b]) => Number(a === 'contexts') - Number(b === 'contexts'),
  );
  const back = source === 'reference' ? checkerTokens(sourceSize, size, sentence) : 0;
  return [
    [`sorting ${claimed}`, 1.6 * size],
    [`${claimed} ${source}`, source ? checkerTokens(size, sourceSize, sentence) + back : 0],
  ];
}

/** The time for a run, before it has a pace to go by. */
export function estimateTime(
  setup: Setup,
  { tokens }: Dataset,
  rows: number,
  speeds: Speeds = {},
): { seconds: number; isMeasured: boolean } {
  const seconds = new Map<string, number>();
  for (const { id, mode } of setup.metrics) {
    const metric = metricOf(setup, id);
    for (const port of portsOf(metric, mode, setup)) {
      const key = speedKey(port, setup);
      const speed = speeds[key] ?? FIRST_GUESSES[key] ?? FIRST_GUESSES[port] ?? 0;
      for (const [job, amount] of jobsOf(metric, port, tokens)) seconds.set(`${port} ${job}`, (speed * amount) / 1000);
    }
  }
  const ports = portsNeeded(setup);
  return {
    seconds: rows * sum([...seconds.values()]) + (ports.length && LOADING_SECONDS),
    isMeasured: ports.every((port) => speedKey(port, setup) in speeds),
  };
}
