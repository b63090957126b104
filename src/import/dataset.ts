import { hashOf } from '../core/hash';
import { mean, share, sum } from '../core/lists';
import type { Dataset } from '../core/run';
import { FIELDS, type Sample } from '../core/sample';
import { isForeignRow } from '../text/wording/language';
import { sentences } from '../text/structure/sentences';
import { estimateTokens } from '../text/token-budget';
import type { Interpretation } from './interpret';

const SAMPLE_ROWS = 100;
const SAMPLE_CHARACTERS = 2000;

const spreadOf = (samples: readonly Sample[]): Sample[] =>
  samples.filter((_, index) => index % Math.ceil(samples.length / SAMPLE_ROWS) === 0);

export const foreignShareOf = (samples: readonly Sample[]): number => share(spreadOf(samples), isForeignRow);

/** It is 0 where there are no answers. */
function tokensInSentence(samples: readonly Sample[]): number {
  const openings = samples.map(({ answer = '' }) => answer.slice(0, SAMPLE_CHARACTERS));
  const count = sum(openings.map((text) => sentences(text).length));
  return count && Math.round(sum(openings.map(estimateTokens)) / count);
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
      sentence: tokensInSentence(spread),
    },
    foreignShare: foreignShareOf(samples),
  };
}
