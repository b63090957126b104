import { Skip } from '../../core/errors';
import type { StepEvidence } from '../../core/evidence';
import { inTurn, range } from '../../core/lists';
import type { Rule } from '../../core/rules';
import { extraColumns, type Sample } from '../../core/sample';
import { checkedRules, parseSettings, readRules } from '../../import/saved/settings';
import { applyRule, lackingColumns } from '../../metrics/rules/rule';
import { getSamplesAt } from '../../storage/datasets';

const TRIAL_ROWS = 500;
const EXAMPLES_SHOWN = 3;

export interface Trial {
  rule: Rule;
  applied: number;
  broken: number;
  examples: { sample: Sample; evidence: StepEvidence[] }[];
  warnings: string[];
}

async function trialOf(rule: Rule, samples: readonly Sample[]): Promise<Trial> {
  const outcomes = await inTurn(samples, (sample) =>
    applyRule(rule, sample).then(
      (evidence) => [{ sample, evidence }],
      (error: unknown) => (error instanceof Skip ? [] : Promise.reject(error as Error)),
    ),
  );
  const broken = outcomes.flat().filter(({ evidence }) => evidence.length);
  const warnings = samples.length ? lackingColumns(rule, extraColumns(samples)) : [];
  return {
    rule,
    applied: outcomes.flat().length,
    broken: broken.length,
    examples: broken.slice(0, EXAMPLES_SHOWN),
    warnings,
  };
}

export const ruleTrial = {
  readRules,

  /** Reads the text of a rules file, and tries each rule on a data set's first rows. */
  async tryRules({ text, dataset }: { text: string; dataset?: { id: string; rowCount: number } }): Promise<Trial[]> {
    const rules = await checkedRules(parseSettings(text, 'The text'));
    const samples = dataset ? await getSamplesAt(dataset.id, range(Math.min(TRIAL_ROWS, dataset.rowCount))) : [];
    return inTurn(rules, (rule) => trialOf(rule, samples));
  },
};
