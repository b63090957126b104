// A run is masked before anything is quoted from it, since a number that has been cut short can no longer be recognised.
import type { Evidence } from '../core/evidence';
import { remembered } from '../core/memo';
import { rubricId } from '../core/rubric';
import type { Setup } from '../core/run';
import { textAround, type Sample } from '../core/sample';
import type { Score } from '../core/score';
import { blotted, withEachText, type Discretion } from '../text/safety/outgoing';
import { textOfPlace } from './evidence-text';
import type { Results } from './tables';

export const blottedData = <T>(value: T, discretion: Discretion): T =>
  withEachText(value, (text) => blotted(text, discretion));

export function blottedScore(score: Score, sample: Sample, discretion: Discretion): Score {
  if (score.status !== 'scored') return blottedData(score, discretion);
  const shown = remembered((text) => blotted(text, discretion));
  /** A claim, or a name, may be only a part of what is blotted out of its row. It then quotes the masked row. */
  function requoted(entry: Evidence): Evidence {
    if (!('text' in entry) || !('at' in entry) || !entry.at || Array.isArray(entry.at)) return entry;
    const quote = shown(textAround(sample, entry.at)).slice(entry.at.start, entry.at.end);
    return quote === textOfPlace(sample, entry.at) ? entry : { ...entry, text: quote };
  }
  return blottedData({ ...score, evidence: score.evidence.map(requoted) }, discretion);
}

function blottedSetup(setup: Setup, discretion: Discretion): Setup {
  const keepingId = <T extends { id: string }>(own: T): T => ({ ...blottedData(own, discretion), id: own.id });
  return {
    ...setup,
    rules: setup.rules?.map(keepingId),
    plugins: setup.plugins?.map(keepingId),
    rubrics: setup.rubrics.map((rubric) => ({ ...blottedData(rubric, discretion), id: rubricId(rubric) })),
  };
}

/** Whatever is counted or grouped by stays as it is, so that masking changes no figure. */
export function blottedResults({ dataset, run, rows, reviews }: Results, discretion: Discretion): Results {
  return {
    dataset,
    run: { ...run, setup: blottedSetup(run.setup, discretion) },
    rows: rows.map(({ sample, cells }) => {
      const shown = { ...blottedData(sample, discretion), conversation: sample.conversation };
      const scores = Object.entries(cells).map(
        ([id, { score }]) => [id, { score: blottedScore(score, sample, discretion) }] as const,
      );
      return { sample: shown, cells: Object.fromEntries(scores) };
    }),
    reviews,
  };
}
