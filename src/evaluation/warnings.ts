import type { Dataset, Run, Setup } from '../core/run';
import { portsNeeded } from './plan';

/** Says which of a run's models do not know the data's language. */
function languageWarning({ foreignShare }: Pick<Dataset, 'foreignShare'>, setup: Setup): string | undefined {
  const ports = foreignShare >= 0.1 ? portsNeeded(setup) : [];
  const faults = [
    ports.includes('entailer') &&
      setup.checker !== 'multilingual' &&
      !setup.byLanguage &&
      'This claim checker knows English best; the multilingual one is made for other languages.',
    ports.includes('embedder') &&
      !setup.embedder.includes('multilingual') &&
      'The English embedder does not know other languages; choose the multilingual one.',
  ].filter(Boolean);
  return faults.length ? `Some of these rows are not in English. ${faults.join(' ')}` : undefined;
}

/** What a reader should know before trusting a run's scores. */
export function warningsFor(
  dataset: Pick<Dataset, 'foreignShare' | 'recipe'>,
  setup: Setup,
  models: Run['models'] = {},
): string[] {
  // One server can hold several models, so the name of the one that ran counts, once it is known.
  const isSameModel = !models.judge || models.judge.id === dataset.recipe?.models.at(-1)?.id;
  const judgesItself = setup.judge !== undefined && setup.judge === dataset.recipe?.generator?.id && isSameModel;
  return [
    setup.checker === 'fast' && 'This run uses the fast checker, which errs more often than the larger ones.',
    languageWarning(dataset, setup),
    judgesItself &&
      'The model that wrote these answers also judges them. Models favour their own writing, so expect generous scores.',
    ...Object.values(models).map(({ warning }) => warning),
  ].filter((warning): warning is string => Boolean(warning));
}
