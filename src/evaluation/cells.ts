import { withHead } from '../checking/head';
import { judgeChecker } from '../checking/judge-checker';
import { modelSorter, quickChecker } from '../checking/quick-checker';
import { quickReader } from '../checking/reader';
import { withSecondOpinion } from '../checking/second-opinion';
import { CellFailure, Halt, messageOf, Skip } from '../core/errors';
import { evidenceOf, type FeedbackEvidence } from '../core/evidence';
import type { Derivation, Metric, Options } from '../core/metric';
import { round } from '../core/numbers';
import type { Models, Ports } from '../core/ports';
import type { MetricChoice, Setup } from '../core/run';
import { briefOf, type Cell, type Cells, type Mode, type Provenance, type Score } from '../core/score';
import { wordSorter } from '../text/classifiers/word-sorter';
import { metricOf } from './plan';

export function portsFor(models: Models, mode: Mode, setup: Pick<Setup, 'method' | 'checker'>): Ports {
  const { method, checker: checkerName } = setup;
  const sorter = checkerName ? modelSorter(models.entailer) : wordSorter;
  const judged = judgeChecker(models.judge, sorter);
  const quick = checkerName ? quickChecker(models.entailer, checkerName) : judged;
  const checker = mode === 'judge' ? judged : method.secondOpinion ? withSecondOpinion(quick, judged) : quick;
  const reader = quickReader(models.entailer, checkerName ?? 'standard');
  return { ...models, mode, method, checker, sorter, reader, checkerName };
}

/** The score of a cell that raised `error`. What stops the whole run is raised again. */
export function unscored(error: unknown): Score {
  if (error instanceof Halt) throw error;
  if (error instanceof Skip) return { status: 'skipped', reason: error.reason, detail: error.message };
  return { status: 'failed', cause: error instanceof CellFailure ? error.cause : 'internal', detail: messageOf(error) };
}

export function cellOf(metric: Metric, measurement: unknown, { options, profile }: MetricChoice, by: Provenance): Cell {
  try {
    const [shipped, { threshold = metric.scale.threshold }] = [metric.score(measurement, options as Options), options];
    const {
      value: exact,
      pass,
      ...rest
    } = profile?.head ? withHead(shipped, measurement, profile.head, threshold) : shipped;
    if (!Number.isFinite(exact)) throw new Error(`${metric.id} gave no number.`);
    const value = round(exact, 6);
    const meets = metric.scale.better === 'lower' ? value <= threshold : value >= threshold;
    return { score: { status: 'scored', value, pass: pass ?? meets, ...rest, by }, measurement };
  } catch (error) {
    return { score: unscored(error), measurement };
  }
}

/** A metric that is made of the row's other scores. */
export function derivedCell(metric: Metric, choice: MetricChoice, cells: Cells, { hasAnswers = false }: Setup): Cell {
  const parts = (metric.derivedFrom ?? []).flatMap((id) => (cells[id] ? [[id, cells[id].score] as const] : []));
  const models = new Set(parts.flatMap(([, score]) => (score.status === 'scored' ? score.by.models : [])));
  const briefs = Object.fromEntries(parts.map(([id, score]) => [id, briefOf(score)]));
  const derivation: Derivation = { scores: briefs, version: choice.version, hasAnswers };
  return cellOf(metric, derivation, choice, { mode: choice.mode, models: [...models] });
}

export function withFeedback(cell: Cell, feedback: readonly FeedbackEvidence[]): Cell {
  const { score } = cell;
  return score.status === 'scored'
    ? { ...cell, score: { ...score, evidence: [...score.evidence, ...feedback] } }
    : cell;
}

/** A row's cells under other weights and thresholds, with no model call. */
export function rescored(cells: Cells, setup: Setup): Cells {
  const next: Cells = {};
  for (const choice of setup.metrics) {
    const [metric, cell] = [metricOf(setup, choice.id), cells[choice.id]];
    if (!cell) continue;
    // A measurement from another version of the metric may have another shape.
    if (choice.version > metric.version || choice.version < (metric.rescoresFrom ?? metric.version))
      next[choice.id] = cell;
    else if (metric.derivedFrom) next[choice.id] = derivedCell(metric, choice, next, setup);
    else if (cell.score.status !== 'scored') next[choice.id] = cell;
    else {
      const requested = evidenceOf(cell.score.evidence, 'feedback').filter(({ written }) => written === 'after');
      next[choice.id] = withFeedback(cellOf(metric, cell.measurement, choice, cell.score.by), requested);
    }
  }
  return next;
}
