import measured from '../checking/error-rates.json';
import type { Metric } from '../core/metric';
import type { CheckerName } from '../core/ports';
import { profileName } from '../core/profile';
import { ruleId } from '../core/rules';
import type { Dataset, Setup } from '../core/run';
import { isPlugin, metricById } from '../metrics';
import { MEASURED } from './qualification';
import { count, percent } from './wording';

type Languages = Pick<Dataset, 'foreignShare' | 'languages'>;

interface Rates {
  falseAlarms: number;
  misses: number;
  rows: number;
}

/** By who labelled the rows. */
type Measured = Partial<Record<'assistants' | 'people', Rates>>;

/** By checker, metric and language. The accuracy benchmark writes them. */
const RATES: Record<CheckerName, Partial<Record<string, Partial<Record<string, Measured>>>>> = measured;
/** The languages of a data set that are spoken of, at most. */
const MOST_LANGUAGES = 3;

const LANGUAGE_NAMES = new Intl.DisplayNames('en', { type: 'language' });
const inLanguage = (code: string): string => `in ${code === 'und' ? 'other languages' : LANGUAGE_NAMES.of(code)}`;

function sentencesOn(metric: string, checker: CheckerName, language: string): string[] {
  const { assistants, people } = RATES[checker][metric]?.[language] ?? {};
  const sentence = (rates: Rates | undefined, what: string, by: string): string[] =>
    rates
      ? [
          `On ${count(rates.rows)} ${what} ${inLanguage(language)} that ${by}, the ${checker} checker wrongly flagged ${percent(rates.falseAlarms)} of the good ones and missed ${percent(rates.misses)} of the bad ones.`,
        ]
      : [];
  const sentences = [
    ...sentence(assistants, 'test answers', 'another AI model wrote and labelled'),
    ...sentence(people, 'answers', 'people labelled'),
  ];
  return sentences.length ? sentences : [`There is no figure for the ${checker} checker ${inLanguage(language)}.`];
}

/** The commonest languages of a data set, by their codes. */
function languagesIn({ foreignShare, languages = { und: foreignShare } }: Languages): string[] {
  return Object.entries({ en: 1 - foreignShare, ...languages })
    .filter(([, share]) => share > 1e-6)
    .sort(([, a], [, b]) => b - a)
    .slice(0, MOST_LANGUAGES)
    .map(([language]) => language);
}

/** For choosing a checker: its errors on model-labelled answers, in the data's commonest language that it is meant for. */
export function errorsInBrief(checker: CheckerName, dataset: Languages): string {
  const language = checker === 'multilingual' ? languagesIn(dataset).find((code) => code !== 'en') : 'en';
  if (!language) return 'These rows do not need it.';
  const rates = RATES[checker].grounded?.[language]?.assistants;
  if (!rates) return `It has not been measured on assistants’ answers ${inLanguage(language)}.`;
  return `Flagged ${percent(rates.falseAlarms)} of good answers and missed ${percent(rates.misses)} of bad ones, among ${count(rates.rows)} model-labelled answers ${inLanguage(language)}.`;
}

const isCounted = ({ uses, derivedFrom }: Metric): boolean => !derivedFrom && !Object.values(uses).flat().length;

/** How often a metric's flags are wrong, as far as that has been measured for the checker that ran. The gist comes first. */
export function reliabilitySentences(id: string, setup: Setup, dataset: Languages): string[] {
  const { metrics, method, checker, byLanguage, rules = [] } = setup;
  const ownCheck = 'Review a random sample to learn how it does on your data.';
  if (isPlugin(setup, id)) return ['This score comes from a function in your own program.', ownCheck];
  const isByRule = rules.some((rule) => ruleId(rule) === id && !rule.never_means);
  if (isByRule || id === 'personal_data' || isCounted(metricById(id, setup)))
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
  const figures = checker && choice?.version === metricById(id).version && MEASURED[checker][id];
  if (figures && !RATES[checker][id])
    return [
      opinion,
      `On ${count(figures.rows)} ${figures.on}, the ${checker} checker wrongly flagged ${percent(figures.falseAlarms)} of the good ones and missed ${percent(figures.misses)} of the bad ones.`,
    ];
  if (!checker || !RATES[checker][id])
    return [opinion, `The error rates of this score have not been measured. ${ownCheck}`];
  if (choice?.version !== metricById(id).version)
    return [opinion, 'This run used an earlier checker, so today’s error rates do not apply. Evaluate the data again.'];
  const sentences = languagesIn(dataset).flatMap((language) =>
    sentencesOn(id, byLanguage && language !== 'en' ? 'multilingual' : checker, language),
  );
  const threshold = choice.options.threshold === 0.5 ? [] : ['That was at a threshold of 0.5.'];
  return [opinion, ...sentences, ...threshold];
}
