import { rateWords, type Errors } from '../../analysis/learning';
import { reviewedLabels, type Label } from '../../analysis/reviews';
import { plural } from '../../analysis/wording';
import { isBundle } from '../../core/bundle';
import { Halt, InputError } from '../../core/errors';
import { at } from '../../core/lists';
import { CHECKER_NAMES } from '../../core/ports';
import { COSTS } from '../../core/profile';
import { lacks, metricOf } from '../../evaluation/plan';
import { TEACHABLE } from '../../evaluation/profiles';
import { fitProfile, profileFile } from '../../export/profile';
import type { Results } from '../../export/tables';
import { describeDataset } from '../../import/dataset';
import { readRun } from '../gates/baseline';
import { checkDestinations, writeAllOrNone } from '../output/destinations';
import { oneOf, parseFlags, type Flags } from './flags';
import { openFile, readInput } from '../input/data-file';
import { labelsIn } from '../input/labels';
import { scoreDataset } from '../run/score-dataset';
import { setupOf, type Settings } from '../run/settings';
import { printLine, rowProgress, say } from '../output/terminal';

interface Labelled {
  results: Results;
  labels: Label[];
}

async function fromBundle(path: string, metric: string, named: string | undefined): Promise<Labelled> {
  const results = await readRun(path);
  const { kept, labels: { yesIsBad } = {} } = results.dataset;
  const column =
    named ?? (results.reviews?.length ? undefined : Object.keys(kept).find((name) => kept[name] === 'label'));
  return {
    results,
    labels: column
      ? labelsIn(
          results.rows.map(({ sample }) => sample),
          column,
          !named && yesIsBad,
        )
      : reviewedLabels(results.reviews ?? [], metric),
  };
}

/** Scores the labelled rows alone. */
async function fromTable(paths: string[], metric: string, flags: Flags<'fit'>): Promise<Labelled> {
  if (!flags.labels) throw new InputError('Name the column of labels with --labels COLUMN.');
  const input = await readInput(paths, flags);
  const found = labelsIn(input.samples, flags.labels);
  const samples = found.map(({ row }) => at(input.samples, row));
  const checker = oneOf('checker', flags.checker, CHECKER_NAMES);
  const settings: Settings = {
    metrics: [metric],
    checker,
    embedder: flags.embedder,
    models: flags.models,
    cache: flags['no-cache'] ? false : flags.cache,
  };
  const missing = lacks(metricOf({}, metric), (field) => samples.some((sample) => sample[field] !== undefined));
  if (missing)
    throw new InputError(
      `The labelled rows have no ${missing}, which ${metric} needs. Another metric is chosen with --metric.`,
    );
  const dataset = await describeDataset(input.file, input.name, { ...input, samples });
  const [rows, show] = [[] as Results['rows'], rowProgress(samples.length)];
  const { run } = await scoreDataset({ dataset, samples }, setupOf(settings), settings, {
    onWarning: (warning) => say(`Warning: ${warning}`),
    onRow: (row, cells) => show(rows.push({ sample: at(samples, row), cells })),
  });
  if (run.fault) throw new Halt(run.fault);
  return { results: { dataset, run, rows }, labels: found.map(({ good }, row) => ({ row, good })) };
}

const errorsLine = (name: string, errors: Errors | undefined): string[] =>
  errors
    ? [`${name}: good answers flagged ${rateWords(errors.falseAlarms)}, bad ones missed ${rateWords(errors.misses)}.`]
    : [];

export async function fitCommand(args: string[]): Promise<number> {
  const { values: flags, positionals } = parseFlags('fit', args);
  const [[path = ''], { out }] = [positionals, flags];
  const [metric, cost] = [
    oneOf('metric', flags.metric, TEACHABLE) ?? 'grounded',
    oneOf('cost', flags.cost, COSTS) ?? 'equal',
  ];
  if (!out) throw new InputError('Name the profile’s file with --out PROFILE.');
  checkDestinations([out], positionals);
  const isRun = positionals.length === 1 && (await isBundle(new File([await openFile(path)], path)));
  const { results, labels } = await (isRun
    ? fromBundle(path, metric, flags.labels)
    : fromTable(positionals, metric, flags));
  const { profile, before, after, verdict } = await fitProfile(results, metric, labels, cost);
  await writeAllOrNone([{ path: out, content: () => profileFile(profile) }]);
  await printLine(
    JSON.stringify({
      profile: profile.id,
      metric,
      labels: profile.labels,
      changed: profile.head !== undefined,
      before,
      after,
    }),
  );
  const unscored = labels.length - profile.labels;
  const lines = [
    `${plural(profile.labels, 'label')} on ${metric}, with the ${profile.checker} checker.${unscored ? ` ${plural(unscored, 'labelled row')} had no score, such as refusals.` : ''}`,
    ...errorsLine('Before', before),
    ...errorsLine(profile.head ? 'After, cross-validated' : 'The head that was not kept, cross-validated', after),
    verdict,
  ];
  for (const line of lines) say(line);
  return 0;
}
