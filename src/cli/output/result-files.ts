import { extname } from 'node:path';
import { InputError } from '../../core/errors';
import { asJunit } from '../../export/build/junit';
import type { Outcome } from '../../export/build/outcome';
import { asSummary } from '../../export/build/summary';
import { entriesOf, writeBundle } from '../../export/bundle';
import { REPORT_FORMATS, writeReport } from '../../export/report';
import { exportTable, TABLE_FORMATS } from '../../export/tables';
import type { Discretion } from '../../text/safety/outgoing';
import { checkDestinations, writeAllOrNone } from './destinations';
import { blotKeys } from './terminal';
import type { Flags } from '../commands/flags';

export interface Output {
  path: string;
  /** Set for what tells a build how the gates went. Those are written even for a run that stopped. */
  isOfGates?: boolean;
  make(outcome: Outcome): Promise<Blob> | Blob;
}

function formatOf<T extends string>(flag: string, path: string, formats: readonly T[]): T {
  const format = formats.find((one) => `.${one}` === extname(path).toLowerCase());
  if (!format) throw new InputError(`--${flag} ${path} must end in ${formats.map((one) => `.${one}`).join(', ')}.`);
  return format;
}

export function discretionOf({ mask, 'no-mask': isUnmasked }: Flags<'compare'>): Discretion {
  if (mask && isUnmasked) throw new InputError('Give --mask or --no-mask, not both.');
  return { masks: !isUnmasked, blotKeys };
}

/** The files to write. They are checked before the run, so that a slip costs no work. */
export function plannedOutputs(flags: Flags<'eval'>, inputs: readonly string[]): Output[] {
  const { out = [], bundle = [], report = [], junit = [], summary = [], rubric = [], rules = [], plugin = [] } = flags;
  const showing = { withText: !flags['no-text'], ...discretionOf(flags) };
  const ofGates = (paths: string[], write: typeof asJunit): Output[] =>
    paths.map((path) => ({ path, isOfGates: true, make: (outcome) => new Blob([write(outcome, showing)]) }));
  const outputs: Output[] = [
    ...out.map((path): Output => {
      const format = formatOf('out', path, TABLE_FORMATS);
      return { path, make: ({ results }) => exportTable(results, format) };
    }),
    ...bundle.map((path): Output => ({ path, make: ({ results }) => writeBundle(entriesOf(results)) })),
    ...report.map((path): Output => {
      const format = formatOf('report', path, REPORT_FORMATS);
      return { path, make: ({ results }) => writeReport(results, { format, ...showing }) };
    }),
    ...ofGates(junit, asJunit),
    ...ofGates(summary, asSummary),
  ];
  const settings = [flags.project, flags.baseline, flags['judge-prompts'], flags.profile];
  checkDestinations(
    outputs.map(({ path }) => path),
    [...inputs, ...rubric, ...rules, ...plugin, ...settings.filter((path) => path !== undefined)],
  );
  return outputs;
}

export const writeOutputs = (outputs: readonly Output[], outcome: Outcome): Promise<void> =>
  writeAllOrNone(outputs.map(({ path, make }) => ({ path, content: () => make(outcome) })));
