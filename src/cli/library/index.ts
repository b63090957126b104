// What `import … from 'chambers'` gives. All of it is released, and keeps working.
import type { Metric } from '../../core/metric';
import { METRICS } from '../../metrics';

export type { Cause, RowVerdict } from '../../analysis/verdict';
export type { Evidence } from '../../core/evidence';
export type { CheckedClaim, Plugin, PluginEvidence, PluginModels, PluginRow, PluginScore } from '../../core/plugin';
export type { CheckerName } from '../../core/ports';
export type { Profile } from '../../core/profile';
export type { Rubric } from '../../core/rubric';
export type { Rule } from '../../core/rules';
export type { Mode, Score } from '../../core/score';
export type { Settings } from '../run/settings';
export { createSession, evaluate, type Evaluation, type Row, type Session } from './evaluate';
export { readRows, type ReadOptions } from './read-rows';

/** Each built-in metric: its id, its description, its scale, the fields that it needs and the modes that score it. */
export const metrics: (Pick<Metric, 'id' | 'version' | 'about' | 'scale' | 'needs'> & { modes: string[] })[] =
  METRICS.map(({ id, version, about, scale, needs, uses }) => ({
    id,
    version,
    about,
    scale,
    needs,
    modes: Object.keys(uses),
  }));
