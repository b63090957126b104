import { askingFault } from '../core/assistant';
import { CellFailure, Halt, Skip } from '../core/errors';
import type { FeedbackEvidence, Span } from '../core/evidence';
import type { Metric } from '../core/metric';
import type { CallCache, ModelRecord, Models, ModelSource, Port } from '../core/ports';
import type { MetricChoice, Setup } from '../core/run';
import type { Sample } from '../core/sample';
import type { Cell, Cells } from '../core/score';
import { withoutReasoning } from '../text/structure/reasoning';
import { isForeignRow } from '../text/wording/language';
import { cachedModels } from './cached-models';
import { cellOf, derivedCell, portsFor, unscored } from './cells';
import { isPlugin } from '../metrics';
import { lacks, metricOf, portsNeeded, portsOf } from './plan';
import { Speedometer } from './estimate';
import { needsUnreadSources } from './unread-sources';

export const isSettled = (cell: Pick<Cell['score'], 'status'> | undefined, retry: boolean): boolean =>
  cell !== undefined && !(retry && cell.status === 'failed');

export interface RowWork {
  /** What an earlier attempt finished. */
  done?: Cells;
  /** Compute failed cells again. */
  retry?: boolean;
  /** Called with all the row's cells so far, after each new one. */
  save?: (cells: Cells) => Promise<void>;
  /** Asked before each cell. */
  stopped?: () => boolean;
}

/** Stands in for `measure` in a metric of a user's own. `models` are the ids of those that it called. */
export type PluginFunction = (sample: Sample) => Promise<{ measurement: unknown; models: string[] }>;

/** No metric reads the reasoning that comes before an answer. */
function finalAnswersOf(sample: Sample): Sample {
  const { answer, answer_b, other_answers } = sample;
  return {
    ...sample,
    answer: answer && withoutReasoning(answer),
    answer_b: answer_b && withoutReasoning(answer_b),
    other_answers: other_answers?.map(withoutReasoning),
  };
}

/** Scores rows under one set-up. */
export class Evaluator {
  readonly records: Partial<Record<Port, ModelRecord>> = {};
  readonly speedometer = new Speedometer();
  private readonly models: Models;

  constructor(
    readonly setup: Setup,
    private readonly source: ModelSource,
    cache: CallCache,
    private readonly plugins: ReadonlyMap<string, PluginFunction> = new Map(),
  ) {
    this.models = cachedModels(source, cache, this.speedometer);
  }

  /** Loads every model first, so that a missing one stops the run before anything is scored. */
  async load(onLoading?: (port: Port) => void): Promise<this> {
    const changed = this.setup.metrics.find(({ id, version }) => metricOf(this.setup, id).version !== version);
    if (changed) throw new Halt(`${changed.id} has changed since this run began. Start a new run.`);
    for (const port of portsNeeded(this.setup)) {
      onLoading?.(port);
      this.records[port] = (await this.source[port]()).record;
    }
    return this;
  }

  /** Measures with the checker for the row's language. */
  private async byModels(metric: Metric, { mode }: MetricChoice, sample: Sample): ReturnType<PluginFunction> {
    const used = portsOf(metric, mode, this.setup);
    const isForeign = this.setup.byLanguage && used.includes('entailer') && isForeignRow(sample);
    const entailer = isForeign ? 'foreignEntailer' : 'entailer';
    const setup: Setup = isForeign ? { ...this.setup, checker: 'multilingual' } : this.setup;
    return {
      measurement: await metric.measure(
        sample,
        portsFor({ ...this.models, entailer: this.models[entailer] }, mode, setup),
      ),
      models: used.flatMap((port) => this.records[port === 'entailer' ? entailer : port]?.id ?? []),
    };
  }

  private async measured(metric: Metric, choice: MetricChoice, sample: Sample): Promise<Cell> {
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
        (await this.plugins.get(metric.id)?.(sample)) ?? (await this.byModels(metric, choice, sample));
      return cellOf(metric, measurement, choice, { mode: choice.mode, models });
    } catch (error) {
      return { score: unscored(error) };
    }
  }

  /** Computes the cells that are missing. Throws `Halt` when no later cell could succeed either. */
  async scoreRow(row: Sample, { done = {}, retry = false, save, stopped }: RowWork = {}): Promise<Cells> {
    const [cells, sample] = [{ ...done }, finalAnswersOf(row)];
    for (const choice of this.setup.metrics) {
      if (isSettled(cells[choice.id]?.score, retry && !isPlugin(this.setup, choice.id))) continue;
      if (stopped?.()) break;
      const metric = metricOf(this.setup, choice.id);
      const cell = metric.derivedFrom
        ? derivedCell(metric, choice, cells, this.setup)
        : await this.measured(metric, choice, sample);
      cells[choice.id] = cell;
      await save?.(cells);
    }
    return cells;
  }

  explain(sample: Sample, id: string, { measurement }: Cell, claim?: Span): Promise<FeedbackEvidence> | undefined {
    return metricOf(this.setup, id).explain?.(
      finalAnswersOf(sample),
      measurement,
      portsFor(this.models, 'judge', this.setup),
      claim,
    );
  }
}
