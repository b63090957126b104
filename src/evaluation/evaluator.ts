import { askingFault } from '../core/assistant';
import { CellFailure, Halt, Skip } from '../core/errors';
import type { FeedbackEvidence, Span } from '../core/evidence';
import type { Metric } from '../core/metric';
import type { CallCache, KnowledgeBase, ModelRecord, ModelSource, Port, Ports } from '../core/ports';
import type { MetricChoice, Setup } from '../core/run';
import type { Sample } from '../core/sample';
import type { Cell, Cells, Mode } from '../core/score';
import { withoutReasoning } from '../text/structure/reasoning';
import { isForeignRow } from '../text/wording/language';
import { portsOf } from '../metrics/ports';
import { cachedModels } from './cached-models';
import { cellOf, derivedCell, portsFor, unscored } from './cells';
import { soundJudge } from './sound-judge';
import { isPlugin } from '../metrics';
import { lacks, metricOf, portsNeeded } from './plan';
import { Speedometer } from './estimate';
import { needsUnreadSources } from './unread-sources';

export const isSettled = (cell: Pick<Cell['score'], 'status'> | undefined, retry: boolean): boolean =>
  cell !== undefined && !(retry && cell.status === 'failed');

export interface RowWork {
  /** What an earlier attempt finished. */
  done?: Cells;
  /** Compute failed cells again. */
  retry?: boolean;
  /** Called with all the row's cells so far, after each that called a model and after the last. */
  save?: (cells: Cells) => Promise<void>;
  /** Asked before each cell. */
  stopped?: () => boolean;
}

/** Stands in for `measure` in a metric of a user's own. `models` are the ids of those that it called. */
export type PluginFunction = (sample: Sample) => Promise<{ measurement: unknown; models: string[] }>;

/** Only rules read the reasoning that comes before an answer, since whoever sees the reply may see that too. */
function finalAnswersOf(sample: Sample): Sample {
  const { answer, answer_b, other_answers } = sample;
  return {
    ...sample,
    answer: answer && withoutReasoning(answer),
    answer_b: answer_b && withoutReasoning(answer_b),
    other_answers: other_answers?.map(withoutReasoning),
  };
}

/** Notes what a cell last asked of the cache. If the cell cannot use that, it must not be kept for good. */
function watched(cache: CallCache): CallCache & { forgetLast(): Promise<void> } {
  let last: string[] = [];
  return {
    get: (keys) => cache.get((last = keys)),
    put: (entries) => cache.put(entries),
    forgetLast: () => (last.length ? cache.put(last.map((key) => [key, undefined])) : Promise.resolve()),
  };
}

/** Scores rows under one set-up. */
export class Evaluator {
  readonly records: Partial<Record<Port, ModelRecord>> = {};
  readonly speedometer = new Speedometer();
  /** Set by the caller, once the embedder that indexes them has loaded. */
  documents?: KnowledgeBase;
  private readonly metrics = new Map<string, Metric>();

  constructor(
    readonly setup: Setup,
    private readonly source: ModelSource,
    private readonly cache: CallCache,
    private readonly plugins: ReadonlyMap<string, PluginFunction> = new Map(),
  ) {}

  /** Loads every model first, so that a missing or unsound one stops the run before anything is scored. */
  async load(onLoading?: (port: Port) => void): Promise<this> {
    const changed = this.setup.metrics.find(({ id, version }) => this.metricOf(id).version !== version);
    if (changed) throw new Halt(`${changed.id} has changed since this run began. Start a new run.`);
    for (const port of portsNeeded(this.setup)) {
      onLoading?.(port);
      await this.loadModel(port);
    }
    return this;
  }

  async loadModel(port: Port, source = this.source): Promise<ModelRecord> {
    const record =
      port === 'judge' ? await soundJudge(await source.judge(), this.setup) : (await source[port]()).record;
    return (this.records[port] = record);
  }

  private metricOf(id: string): Metric {
    const metric = this.metrics.get(id) ?? metricOf(this.setup, id);
    this.metrics.set(id, metric);
    return metric;
  }

  private portsIn(mode: Mode, cache: CallCache, isForeign = false): Ports {
    const models = cachedModels(this.source, cache, this.speedometer);
    return isForeign
      ? portsFor({ ...models, entailer: models.foreignEntailer }, mode, { ...this.setup, checker: 'multilingual' })
      : portsFor(models, mode, this.setup);
  }

  /** Measures with the checker for the row's language. */
  private async byModels(metric: Metric, mode: Mode, sample: Sample, cache: CallCache): ReturnType<PluginFunction> {
    const used = portsOf(metric, mode, this.setup);
    const isForeign = this.setup.byLanguage && used.includes('entailer') && isForeignRow(sample);
    const entailer = isForeign ? 'foreignEntailer' : 'entailer';
    return {
      measurement: await metric.measure(sample, { ...this.portsIn(mode, cache, isForeign), documents: this.documents }),
      models: used.flatMap((port) => this.records[port === 'entailer' ? entailer : port]?.id ?? []),
    };
  }

  private async measured(metric: Metric, choice: MetricChoice, sample: Sample): Promise<Cell> {
    const cache = watched(this.cache);
    try {
      const fault = askingFault(sample);
      if (fault) throw new CellFailure('server_error', fault);
      if (needsUnreadSources(metric, sample))
        throw new Skip(
          'missing_field',
          'Some of this row’s sources could not be read from the file, so it is unchecked.',
        );
      const missing = lacks(metric, (field) => sample[field] !== undefined);
      if (missing) throw new Skip('missing_field', `This row has no ${missing}.`);
      const { measurement, models } =
        (await this.plugins.get(metric.id)?.(sample)) ?? (await this.byModels(metric, choice.mode, sample, cache));
      const cell = cellOf(metric, measurement, choice, { mode: choice.mode, models });
      if (cell.score.status === 'failed') await cache.forgetLast();
      return cell;
    } catch (error) {
      const score = unscored(error);
      if (score.status === 'failed' && ['bad_reply', 'internal'].includes(score.cause)) await cache.forgetLast();
      return { score };
    }
  }

  /** Computes the cells that are missing. Throws `Halt` when no later cell could succeed either. */
  async scoreRow(row: Sample, { done = {}, retry = false, save, stopped }: RowWork = {}): Promise<Cells> {
    const [cells, final] = [{ ...done }, finalAnswersOf(row)];
    let isSaved = true;
    for (const choice of this.setup.metrics) {
      if (isSettled(cells[choice.id]?.score, retry && !isPlugin(this.setup, choice.id))) continue;
      if (stopped?.()) break;
      const metric = this.metricOf(choice.id);
      cells[choice.id] = metric.derivedFrom
        ? derivedCell(metric, choice, cells, this.setup)
        : await this.measured(metric, choice, metric.group === 'rules' ? row : final);
      isSaved = portsOf(metric, choice.mode, this.setup).length > 0;
      if (isSaved) await save?.(cells);
    }
    if (!isSaved) await save?.(cells);
    return cells;
  }

  explain(sample: Sample, id: string, { measurement }: Cell, claim?: Span): Promise<FeedbackEvidence> | undefined {
    return this.metricOf(id).explain?.(finalAnswersOf(sample), measurement, this.portsIn('judge', this.cache), claim);
  }
}
