import { existsSync, readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { InputError } from '../../core/errors';
import { asJunit, unfinishedJunit } from '../../export/build/junit';
import { comparedIn, type Outcome } from '../../export/build/outcome';
import { asSummary, unfinishedSummary } from '../../export/build/summary';
import { entriesOf, writeBundle } from '../../export/bundle';
import { REPORT_FORMATS, writeComparison, writeReport } from '../../export/report';
import { exportTable, TABLE_FORMATS } from '../../export/tables';
import type { Discretion } from '../../text/safety/outgoing';
import { checkDestinations, isStream, writeAllOrNone } from './destinations';
import { blotKeys } from './terminal';
import type { Flags } from '../commands/flags';

export interface Output {
  path: string;
  /** Set for what tells a build how the gates went: what replaces an earlier verdict until they have been judged. */
  meanwhile?: string;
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
export function plannedOutputs(
  flags: Flags<'eval'>,
  inputs: readonly string[],
  { reportsComparison = false } = {},
): Output[] {
  const { out = [], bundle = [], report = [], junit = [], summary = [], rubric = [], rules = [], plugin = [] } = flags;
  const showing = { withText: !flags['no-text'], ...discretionOf(flags) };
  const ofGates = (paths: string[], write: typeof asJunit, meanwhile: string): Output[] =>
    paths.map((path) => ({ path, meanwhile, make: (outcome) => new Blob([write(outcome, showing)]) }));
  const outputs: Output[] = [
    ...out.map((path): Output => {
      const format = formatOf('out', path, TABLE_FORMATS);
      return { path, make: ({ results }) => exportTable(results, format) };
    }),
    ...bundle.map((path): Output => ({ path, make: ({ results }) => writeBundle(entriesOf(results)) })),
    ...report.map((path): Output => {
      const format = formatOf('report', path, REPORT_FORMATS);
      function make(outcome: Outcome): Blob {
        const [compared, options] = [reportsComparison && comparedIn(outcome), { format, ...showing }];
        return compared ? writeComparison(compared, options) : writeReport(outcome.results, options);
      }
      return { path, make };
    }),
    ...ofGates(junit, asJunit, unfinishedJunit()),
    ...ofGates(summary, asSummary, unfinishedSummary()),
  ];
  const settings = [flags.project, flags.baseline, flags['judge-prompts'], flags.profile];
  checkDestinations(
    outputs.map(({ path }) => path),
    [...inputs, ...rubric, ...rules, ...plugin, ...settings.filter((path) => path !== undefined)],
  );
  return outputs;
}

const OWN_OPENING = /^(?:### Chambers: |<\?xml.*\s<testsuites name="Chambers")/;
const holdsVerdict = (path: string): boolean =>
  existsSync(path) && !isStream(path) && OWN_OPENING.test(readFileSync(path, 'utf8'));

/** A command can hang, crash or be killed, and the build must not then show an earlier one's pass. Any other file may be named by a slip, and stays. */
export const withdrawVerdicts = (outputs: readonly Output[]): Promise<void> =>
  writeAllOrNone(
    outputs.flatMap(({ path, meanwhile }) =>
      meanwhile && holdsVerdict(path) ? { path, content: () => new Blob([meanwhile]) } : [],
    ),
  );

export const writeOutputs = (outputs: readonly Output[], outcome: Outcome): Promise<void> =>
  writeAllOrNone(outputs.map(({ path, make }) => ({ path, content: () => make(outcome) })));
