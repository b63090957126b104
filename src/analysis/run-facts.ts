import { RETRIEVERS, type Recipe } from '../core/lab';
import { unique } from '../core/lists';
import { profileName } from '../core/profile';
import type { Dataset, Run } from '../core/run';
import { count, plural } from './wording';

type Fact = [name: string, value: string];

/** In the reader's time zone, as every date on the screens is. Sweden writes dates year first. */
export const dateOf = ({ createdAt }: Run): string => new Date(createdAt).toLocaleDateString('sv');

/** Where the `earlier` variants, oldest first, used other prompts, the name says which prompt this one has. */
export function variantName(recipe: Recipe, earlier: readonly Recipe[] = []): string {
  const { retriever, k, chunkSize, generator, models } = recipe;
  const prompts = unique([...earlier, recipe].flatMap((one) => one.generator?.prompt ?? []));
  const prompt = generator && prompts.length > 1 && `prompt ${prompts.indexOf(generator.prompt) + 1}`;
  return [RETRIEVERS[retriever], `top ${k}`, `${chunkSize} tokens`, generator && models.at(-1)?.id, prompt]
    .filter(Boolean)
    .join(', ');
}

function recipeFacts(recipe: Recipe, withText: boolean): Fact[] {
  const { documents, generatedQuestions, generator, models } = recipe;
  return [
    [
      'Made in the document lab',
      `${variantName(recipe)}; ${plural(generatedQuestions, 'question')} drafted by a model`,
    ],
    [
      'Documents',
      `${plural(documents.count, 'document')} in ${plural(documents.chunks, 'chunk')}, SHA-256 ${documents.sha256}`,
    ],
    ['Models in the lab', models.map(({ id, revision }) => `${id}, revision ${revision}`).join('; ') || 'None'],
    ...(withText && generator ? [['Prompt', generator.prompt] as Fact] : []),
  ];
}

/** A server's address is recorded as its judge's revision and device, and its name for the model may be a path. */
function withoutAddresses({ models }: Run): Run['models'] {
  const { judge } = models;
  if (!judge?.device.startsWith('server')) return models;
  return {
    ...models,
    judge: { ...judge, id: judge.id.replace(/.*[\\/]/, ''), revision: 'not shown', device: 'a server' },
  };
}

/** What someone would need to make the run again. Without text it holds nothing that the user wrote or named. */
export function runFacts(run: Run, dataset: Dataset, withText: boolean): Fact[] {
  return [
    ...(withText ? [['File', dataset.file.name] as Fact] : []),
    ['SHA-256 of the file', run.dataHash],
    ...(dataset.sampledFrom
      ? [['Sample', `${count(dataset.rowCount)} of ${plural(dataset.sampledFrom, 'row')}`] as Fact]
      : []),
    ...(dataset.recipe ? recipeFacts(dataset.recipe, withText) : []),
    ...(run.setup.documents ? [['Searched for causes', plural(run.setup.documents.length, 'document')] as Fact] : []),
    ['Date', dateOf(run)],
    ['Chambers version', run.appVersion],
    ...run.setup.metrics.flatMap(({ id, profile }): Fact[] =>
      profile ? [[`Scoring of ${id}`, profileName(profile)]] : [],
    ),
    ...Object.entries(withText ? run.models : withoutAddresses(run)).map(
      ([port, { id, revision, precision, device, adapter }]): Fact => [
        `Model (${port})`,
        `${id}, revision ${revision}, ${adapter ? `trained as the checker ${adapter}, ` : ''}${precision}, on ${device}`,
      ],
    ),
  ];
}
