import { hashOf } from '../core/hash';
import { grouped, mean, sum } from '../core/lists';
import type { Dataset } from '../core/run';
import { FIELDS, type Sample } from '../core/sample';
import { languageOfRow } from '../text/wording/language';
import { estimateTokens } from '../text/token-budget';
import type { Interpretation } from './interpret';

const SAMPLE_ROWS = 100;
/** A few rows in another language need their own checker, so more are looked at for that. */
const LANGUAGE_ROWS = 1000;

const spreadOf = (samples: readonly Sample[], rows = SAMPLE_ROWS): Sample[] =>
  samples.filter((_, index) => index % Math.ceil(samples.length / rows) === 0);

export function languagesOf(
  samples: readonly Sample[],
  rows = LANGUAGE_ROWS,
): Pick<Dataset, 'foreignShare' | 'languages'> {
  const spread = spreadOf(samples, rows);
  const foreign = [...grouped(spread, languageOfRow)].filter(([language]) => language !== 'en');
  const languages = Object.fromEntries(foreign.map(([language, some]) => [language, some.length / spread.length]));
  return { foreignShare: sum(Object.values(languages)), languages };
}

export async function describeDataset(
  file: Blob,
  name: string,
  { samples, mapping }: Pick<Interpretation, 'samples' | 'mapping'>,
  hash = hashOf({ blob: file, kind: 'sha256' }),
): Promise<Dataset> {
  const spread = spreadOf(samples);
  const tokens = (textOf: (sample: Sample) => string | undefined): number =>
    Math.round(mean(spread.map((sample) => estimateTokens(textOf(sample) ?? ''))));
  const counts = FIELDS.map(
    (field) => [field, samples.filter((sample) => sample[field] !== undefined).length] as const,
  );
  return {
    id: crypto.randomUUID(),
    name: name.replace(/\.\w+$/, ''),
    createdAt: Date.now(),
    file: { name, bytes: file.size, sha256: await hash },
    rowCount: samples.length,
    filled: Object.fromEntries(counts.filter(([, count]) => count)),
    mapping,
    kept: {},
    tokens: {
      answer: tokens(({ answer }) => answer),
      contexts: tokens(({ contexts }) => contexts?.join(' ')),
      reference: tokens(({ reference }) => reference?.join(' ')),
    },
    ...languagesOf(samples),
  };
}
