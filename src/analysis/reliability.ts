import measured from '../checking/error-rates.json';
import type { Metric } from '../core/metric';
import type { CheckerName } from '../core/ports';
import { profileName } from '../core/profile';
import { ruleId } from '../core/rules';
import type { Dataset, Setup } from '../core/run';
import { isPlugin, metricById } from '../metrics';
import { count, percent } from './wording';

interface Rates {
  falseAlarms: number;
  misses: number;
  rows: number;
}

/** What each checker was measured on. The accuracy benchmark writes the rates. */
const SETS = {
  assistants: 'English test answers that another AI model wrote and labelled',
  assistants_foreign: 'test answers in other languages that another AI model wrote and labelled',
  people: 'English answers and summaries that people labelled',
  people_foreign: 'sentences in other languages that people labelled',
  answer_match: 'English answers that people labelled',
};
type SetName = keyof typeof SETS;

const RATES: Record<CheckerName, Partial<Record<SetName, Rates>>> = measured;

function sentenceOn(set: SetName, checker: CheckerName): string[] {
  const rates = RATES[checker][set];
  if (!rates) return [];
  const { rows, falseAlarms, misses } = rates;
  return [
    `On ${count(rows)} ${SETS[set]}, the ${checker} checker wrongly flagged ${percent(falseAlarms)} of the good ones and missed ${percent(misses)} of the bad ones.`,
  ];
}

/** For choosing a checker: its errors on the kind of answers that it is meant for. */
export function errorsInBrief(checker: CheckerName): string {
  const isForeign = checker === 'multilingual';
  const rates = RATES[checker][isForeign ? 'assistants_foreign' : 'assistants'];
  if (!rates) return 'Its errors have not been measured.';
  return `Flagged ${percent(rates.falseAlarms)} of good answers and missed ${percent(rates.misses)} of bad ones, among ${count(rates.rows)} model-labelled answers ${isForeign ? 'in other languages' : 'in English'}.`;
}

const isCounted = ({ uses, derivedFrom }: Metric): boolean => !derivedFrom && !Object.values(uses).flat().length;

/** How often a metric's flags are wrong, as far as that has been measured for the checker that ran. The gist comes first. */
export function reliabilitySentences(
  id: string,
  setup: Setup,
  { foreignShare }: Pick<Dataset, 'foreignShare'>,
): string[] {
  const { metrics, method, checker, rules = [] } = setup;
  const ownCheck = 'Review a random sample to learn how it does on your data.';
  if (isPlugin(setup, id)) return ['This score comes from a function in your own program.', ownCheck];
  const isByRule = rules.some((rule) => ruleId(rule) === id && !rule.never_means);
  if (isByRule || id === 'personal_data' || id.startsWith('tool_') || isCounted(metricById(id, setup)))
    return ['No model takes part in this score.'];
  const choice = metrics.find((one) => one.id === id);
  const opinion = 'A flag is a model’s opinion, and can be wrong.';
  if (choice?.profile?.head)
    return [
      opinion,
      `It was scored by ${profileName(choice.profile)}, so the shipped checker’s error rates do not apply.`,
    ];
  if (choice?.mode === 'judge' || method.secondOpinion)
    return [opinion, `This judge’s error rates have not been measured. ${ownCheck}`];
  if (id === 'grounded' && !checker)
    return [
      opinion,
      'This run used an earlier checker, which flags most good answers that paraphrase their sources. Evaluate the data again.',
    ];
  const grounding: SetName[] = foreignShare > 0.5 ? ['assistants_foreign', 'people_foreign'] : ['assistants', 'people'];
  const sets: SetName[] = id === 'grounded' ? grounding : id === 'answer_match' ? [id] : [];
  const sentences = checker ? sets.flatMap((set) => sentenceOn(set, checker)) : [];
  if (!sentences.length) return [opinion, `The error rates of this score have not been measured. ${ownCheck}`];
  const threshold = choice?.options.threshold === 0.5 ? [] : ['That was at a threshold of 0.5.'];
  return [opinion, ...sentences, ...threshold];
}
