// What a log, a summary or a JUnit file says of one row.
import { shortened } from '../analysis/wording';
import type { Sample } from '../core/sample';
import type { Score } from '../core/score';
import { lacksAnswer } from '../text/missing-answer';
import { blotted, oneLine, type Discretion } from '../text/safety/outgoing';
import { evidenceLines } from './evidence-text';
import { blottedData, blottedScore } from './masking';
import type { ResultRow } from './tables';

/** The evidence that counts against a row. One that passed is at fault only for what it replied. */
function faultsIn(sample: Sample, score: Score | undefined): string[] {
  if (score?.status === 'failed') return [score.detail];
  if (score?.status !== 'scored' || score.pass) {
    const replied = lacksAnswer(sample)
      ? 'There is no answer.'
      : `It replies: “${shortened(sample.answer ?? '', 200)}”`;
    return [[...(score?.status === 'skipped' ? [score.detail] : []), replied].join(' ')];
  }
  const against = score.evidence.filter((entry) =>
    entry.kind === 'claim' ? entry.probability < 0.5 : entry.kind === 'step' ? !entry.sound : entry.kind !== 'marker',
  );
  return evidenceLines({ ...score, evidence: against.length ? against : score.evidence }, sample);
}

/** Without a metric, only what the row replied. */
export function shownFaults(
  { sample, cells }: ResultRow,
  metric: string | undefined,
  discretion: Discretion,
): string[] {
  const [shown, score] = [blottedData(sample, discretion), cells[metric ?? '']?.score];
  return faultsIn(shown, score && blottedScore(score, sample, discretion));
}

export function shownName({ id, question = '' }: Sample, discretion: Discretion): { id: string; question: string } {
  return { id: oneLine(blotted(id, discretion)), question: shortened(oneLine(blotted(question, discretion)), 100) };
}

/** Its id, and its question and first fault on one line. */
export function rowInBrief(
  row: ResultRow,
  metric: string | undefined,
  discretion: Discretion,
): { id: string; about: string } {
  const [{ id, question }, [fault = '']] = [shownName(row.sample, discretion), shownFaults(row, metric, discretion)];
  return { id, about: oneLine(`${question} ${shortened(fault, 200)}`) };
}
