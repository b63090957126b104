import { extname } from 'node:path';
import { InputError } from '../core/errors';
import { entriesOf, writeBundle } from '../export/bundle';
import { REPORT_FORMATS, writeReport } from '../export/report';
import { exportTable, TABLE_FORMATS, type Results } from '../export/tables';
import { checkDestinations, writeAllOrNone } from './destinations';
import type { Flags } from './flags';

export interface Output {
  path: string;
  make(results: Results): Promise<Blob> | Blob;
}

function formatOf<T extends string>(flag: string, path: string, formats: readonly T[]): T {
  const format = formats.find((one) => `.${one}` === extname(path).toLowerCase());
  if (!format) throw new InputError(`--${flag} ${path} must end in ${formats.map((one) => `.${one}`).join(', ')}.`);
  return format;
}

/** The files to write. They are checked before the run, so that a slip costs no work. */
export function plannedOutputs(
  { out = [], bundle, report, rubric = [], 'judge-prompts': prompts, 'no-text': noText }: Flags<'eval'>,
  input: string,
): Output[] {
  const outputs: Output[] = out.map((path) => {
    const format = formatOf('out', path, TABLE_FORMATS);
    return { path, make: (results) => exportTable(results, format) };
  });
  if (bundle) outputs.push({ path: bundle, make: (results) => writeBundle(entriesOf(results)) });
  if (report) {
    const format = formatOf('report', report, REPORT_FORMATS);
    outputs.push({ path: report, make: (results) => writeReport(results, { format, withText: !noText }) });
  }
  checkDestinations(
    outputs.map(({ path }) => path),
    [input, ...rubric, ...(prompts ? [prompts] : [])],
  );
  return outputs;
}

export const writeOutputs = (outputs: readonly Output[], results: Results): Promise<void> =>
  writeAllOrNone(outputs.map(({ path, make }) => ({ path, content: () => make(results) })));
