import { learn, type Learned, type Lesson } from '../analysis/learning';
import type { Label } from '../analysis/reviews';
import { InputError } from '../core/errors';
import { at } from '../core/lists';
import { logit, round } from '../core/numbers';
import { idOf, type Cost, type Profile } from '../core/profile';
import type { Sample } from '../core/sample';
import { cellOf } from '../evaluation/cells';
import { metricOf } from '../evaluation/plan';
import { rowSignals, whyUnteachable } from '../evaluation/profiles';
import type { Results } from './tables';

/** Rows that share a conversation, their passages or, without passages, a question, are not independent. */
const groupOf = ({ conversation, contexts, question, id }: Sample): string =>
  conversation ?? (contexts?.length ? contexts.join('\n') : (question ?? id));

/** What the checker computed for the labelled rows, before any profile. */
export function lessonsOf(
  { run: { setup }, rows }: Pick<Results, 'run' | 'rows'>,
  metric: string,
  labels: readonly Label[],
): Lesson[] {
  const choice = setup.metrics.find(({ id }) => id === metric);
  const fault = whyUnteachable(setup, choice);
  if (!choice || fault) throw new InputError(fault);
  return labels.flatMap(({ row, good }) => {
    const { sample, cells } = at(rows, row);
    const cell = cells[metric];
    if (cell?.score.status !== 'scored') return [];
    const { score } = cellOf(
      metricOf(setup, metric),
      cell.measurement,
      { ...choice, profile: undefined },
      cell.score.by,
    );
    return score.status === 'scored'
      ? [{ signals: rowSignals(score, cell.measurement), pass: score.pass, good, group: groupOf(sample) }]
      : [];
  });
}

export async function fitProfile(
  results: Results,
  metric: string,
  labels: readonly Label[],
  cost: Cost,
): Promise<Learned & { profile: Profile }> {
  const { setup, models } = results.run;
  const [{ checker }, { version }] = [setup, metricOf(setup, metric)];
  const lessons = lessonsOf(results, metric, labels);
  if (!checker || setup.metrics.some((choice) => choice.id === metric && choice.version !== version))
    throw new InputError('This run was scored by an earlier checker. Evaluate the data again.');
  const learned = learn(lessons, cost);
  // The head decides at even odds. Moved to the run's pass mark, it makes the errors there that were quoted for it.
  const { threshold = 0.5 } = setup.metrics.find(({ id }) => id === metric)?.options ?? {};
  const head = learned.head && { ...learned.head, bias: round(learned.head.bias + logit(threshold), 4) };
  const content = {
    format: 1 as const,
    metric,
    metricVersion: version,
    checker,
    adapter: models.entailer?.adapter,
    labels: learned.labels,
    cost,
    ...(head && threshold !== 0.5 && { threshold }),
    head,
  };
  return { ...learned, profile: { id: await idOf(content), ...content } };
}

export const profileFile = (profile: Profile): Blob =>
  new Blob([`${JSON.stringify(profile, null, 2)}\n`], { type: 'application/json' });
