import type { Port } from '../core/ports';
import type { Setup, Dataset } from '../core/run';
import { estimateTokens } from '../text/token-budget';
import type { Metric } from '../core/metric';
import type { Field } from '../core/sample';
import { sum } from '../core/lists';
import { portsOf } from '../metrics/ports';
import { metricOf, portsNeeded } from './plan';
/** By `speedKey`, the seconds that a model takes for 1,000 estimated tokens. */
export type Speeds = Record<string, number>;

/** For a model that has not run here: the encoders as measured on two cores, the judge as guessed for a laptop's GPU. */
const FIRST_GUESSES: Speeds = { fast: 0.8, standard: 2.2, multilingual: 2.3, embedder: 0.3, judge: 4 };
/** Estimated tokens in a question. */
const QUESTION_TOKENS = 20;
/** Headings and lead-ins are read again with each item under them, and workings are added. */
const AS_READ = 1.15;
const LOADING_SECONDS = 5;
/** Less work than this is mostly the runtime's warming up. */
const TOKENS_TO_MEASURE = 1500;

const speedKey = (port: Port, { checker, embedder, judge }: Setup): string =>
  ({
    entailer: checker ?? 'standard',
    foreignEntailer: 'multilingual',
    embedder: `embedder ${embedder}`,
    judge: `judge ${judge}`,
  })[port];

/** Times the work that no cache could spare. Calls that overlap are counted once. */
export class Speedometer {
  private readonly ports = new Map<Port, { tokens: number; milliseconds: number; open: number }>();

  async time<T>(port: Port, texts: unknown, work: () => Promise<T>): Promise<T> {
    const meter = this.ports.get(port) ?? { tokens: 0, milliseconds: 0, open: 0 };
    this.ports.set(port, meter);
    meter.tokens += estimateTokens(
      JSON.stringify(texts, (_, value: unknown) =>
        value && typeof value === 'object'
          ? 'hints' in value && 'text' in value
            ? value.text
            : Object.values(value)
          : value,
      ),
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
const checkerTokens = (text: number, sources: number): number => text && QUESTION_TOKENS + AS_READ * (text + sources);

/** The jobs that a metric gives a model in one row, with their tokens. Metrics that share a job give it one name. */
function jobsOf(
  { id, needs: always, needsOneOf = [] }: Metric,
  port: Port,
  { answer, contexts, reference }: Dataset['tokens'],
): [string, number][] {
  const needs = [...always, ...needsOneOf.flat()];
  const texts = Object.entries({ answer, contexts, reference }).filter(([field]) => needs.includes(field as Field));
  if (port === 'embedder') return texts;
  if (port === 'judge') return [[id, sum(texts.map(([, tokens]) => tokens)) + 150]];
  const [[claimed, size] = ['answer', answer], [source, sourceSize] = ['', 0]] = texts.sort(
    ([a], [b]) => Number(a === 'contexts') - Number(b === 'contexts'),
  );
  const back = source === 'reference' ? checkerTokens(sourceSize, size) : 0;
  const reading: [string, number] = [`${claimed} ${source}`, checkerTokens(size, sourceSize) + back];
  // An answer's roles come with the one reading against its passages. Any other text is first sorted alone.
  return source === 'contexts' && claimed === 'answer' ? [reading] : [[`${claimed} `, checkerTokens(size, 0)], reading];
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
