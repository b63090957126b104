import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname, extname, resolve } from 'node:path';
import { InputError } from '../core/errors';
import { entriesOf, writeBundle } from '../export/bundle';
import { REPORT_FORMATS, writeReport } from '../export/report';
import { exportTable, TABLE_FORMATS, type Results } from '../export/tables';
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
  { out = [], bundle, report, 'no-text': noText }: Flags<'eval'>,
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
  for (const { path } of outputs) {
    if (!existsSync(dirname(resolve(path)))) throw new InputError(`There is no folder for ${path}.`);
    if (resolve(path) === resolve(input))
      throw new InputError(`${path} is the file being read, and will not be overwritten.`);
  }
  return outputs;
}

export async function writeOutput(output: Output, results: Results): Promise<void> {
  await writeFile(output.path, new Uint8Array(await (await output.make(results)).arrayBuffer()));
}
