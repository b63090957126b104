import { extname } from 'node:path';
import { InputError } from '../../core/errors';
import { asJunit, asSummary, type Outcome } from '../../export/build-outcome';
import { entriesOf, writeBundle } from '../../export/bundle';
import { maskedResults } from '../../export/masking';
import { REPORT_FORMATS, writeReport } from '../../export/report';
import { exportTable, TABLE_FORMATS, type Results } from '../../export/tables';
import { checkDestinations, writeAllOrNone } from './destinations';
import type { Flags } from '../commands/flags';

type Finished = Omit<Outcome, 'withText'>;

export interface Output {
  path: string;
  make(finished: Finished): Promise<Blob> | Blob;
}

function formatOf<T extends string>(flag: string, path: string, formats: readonly T[]): T {
  const format = formats.find((one) => `.${one}` === extname(path).toLowerCase());
  if (!format) throw new InputError(`--${flag} ${path} must end in ${formats.map((one) => `.${one}`).join(', ')}.`);
  return format;
}

export const asShown = (results: Results, { mask }: Flags<'compare'>): Results =>
  mask ? maskedResults(results) : results;

/** The files to write. They are checked before the run, so that a slip costs no work. */
export function plannedOutputs(flags: Flags<'eval'>, inputs: readonly string[]): Output[] {
  const {
    out = [],
    bundle,
    report,
    junit,
    summary,
    rubric = [],
    rules = [],
    project,
    baseline,
    'judge-prompts': prompts,
  } = flags;
  const withText = !flags['no-text'];
  const outputs: Output[] = out.map((path) => {
    const format = formatOf('out', path, TABLE_FORMATS);
    return { path, make: ({ results }) => exportTable(results, format) };
  });
  if (bundle) outputs.push({ path: bundle, make: ({ results }) => writeBundle(entriesOf(results)) });
  if (report) {
    const format = formatOf('report', report, REPORT_FORMATS);
    outputs.push({
      path: report,
      make: ({ results }) => writeReport(results, { format, withText, masks: flags.mask }),
    });
  }
  for (const [path, write] of [
    [junit, asJunit],
    [summary, asSummary],
  ] as const)
    if (path)
      outputs.push({
        path,
        make: (finished) => new Blob([write({ ...finished, results: asShown(finished.results, flags), withText })]),
      });
  checkDestinations(
    outputs.map(({ path }) => path),
    [
      ...inputs,
      ...rubric,
      ...rules,
      ...[project, baseline, prompts, flags.profile].filter((path) => path !== undefined),
    ],
  );
  return outputs;
}

export const writeOutputs = (outputs: readonly Output[], finished: Finished): Promise<void> =>
  writeAllOrNone(outputs.map(({ path, make }) => ({ path, content: () => make(finished) })));
