// A judge that fails the easiest questions gives no score, unless the user asks for one all the same.
import { CellFailure, Halt } from '../core/errors';
import { inTurn } from '../core/lists';
import type { Judge, Loaded, Method, ModelRecord } from '../core/ports';
import type { Setup } from '../core/run';
import { compareAsPrometheus } from '../metrics/rubrics/prometheus';
import { portsOf } from '../metrics/ports';
import { metricOf } from './plan';

const QUESTION = { id: '', question: 'How many days has a week?', extra: {} };
const [RIGHT, WRONG] = ['A week has seven days.', 'A week has forty days.'];

/** Prometheus is trained to reply in its own format alone, so it is asked in that: which answer is right, in both orders. */
async function rulesRightly(judge: Judge, method: Method): Promise<boolean> {
  const ask = ([a = '', b = '']: string[]): Promise<string | undefined> =>
    compareAsPrometheus({ judge, method }, 'Is the answer true?', QUESTION, a, b).then(
      ({ result }) => result,
      (error: unknown) => (error instanceof CellFailure ? undefined : Promise.reject(error as Error)),
    );
  const orders = [
    [RIGHT, WRONG],
    [WRONG, RIGHT],
  ];
  return (await inTurn(orders, ask)).join() === 'A,B';
}

const usesOnlyPrometheus = (setup: Setup): boolean =>
  setup.method.judgeFormat === 'prometheus' &&
  !setup.plugins &&
  setup.metrics.every(({ id, mode }) => {
    const metric = metricOf(setup, id);
    return metric.group === 'rubric' || !portsOf(metric, mode, setup).includes('judge');
  });

/** The record of a judge that may score this run. Throws `Halt` for any other. */
export async function soundJudge({ model, record }: Loaded<Judge>, setup: Setup): Promise<ModelRecord> {
  if (!record.failedCheck) return record;
  if (usesOnlyPrometheus(setup) && (await rulesRightly(model, setup.method)))
    return { ...record, failedCheck: undefined, warning: undefined };
  if (setup.method.allowFailedJudge) return record;
  throw new Halt(
    `The judge ${record.id} got easy test questions wrong, so it gives no score. Choose a larger judge, or quick mode. To experiment with it, tick “Score even if the judge fails its check” in a new run, or add --allow-failed-judge.`,
  );
}
