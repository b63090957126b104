// Reads the labelled sets, and says which of their rows the networks may be trained on.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Span } from '../src/core/evidence';
import { grouped } from '../src/core/lists';
import { exchangesIn } from './cases';

type CodePoints = [start: number, end: number][];

export interface LabelledRow {
  id: string;
  set: string;
  /** Rows of one group share a source or a question, and stay together in any split. */
  group: string;
  question?: string;
  contexts: string[];
  answer: string;
  reference?: string[];
  label: number;
  kind?: string;
  language?: string;
  original_answer?: string;
  unsupported_spans?: CodePoints;
  spans?: CodePoints;
  unchecked_spans?: CodePoints;
  relation?: string;
  extra: Record<string, string>;
}

export function readLines<T>(folder: string, name: string): T[] {
  const lines = readFileSync(join(folder, `${name}.jsonl`), 'utf8').trim();
  return lines.split('\n').map((line) => JSON.parse(line) as T);
}

export function labelled(folder: string, set: string): LabelledRow[] {
  return readLines<LabelledRow>(folder, set).map((row) => {
    const isBySource = /qa|summary|edits|json|wiki|assistant|production/.test(set);
    const bySource = row.id.split('-')[0] ?? row.id;
    const group = isBySource ? bySource : (row.question ?? row.contexts?.[0] ?? row.id);
    const language = row.language ?? /-(es|fr|ko|zh)$/.exec(set)?.[1];
    return { ...row, reference: row.reference && [row.reference].flat(), language, extra: {}, group, set };
  });
}

/** One of the further sets, which stand in a folder `more` beside the labelled ones. */
export function more(folder: string, set: string, part: 'train' | 'dev'): LabelledRow[] {
  const text = gunzipSync(readFileSync(join(folder, '..', 'more', `${set}.${part}.jsonl.gz`))).toString();
  return text
    .trim()
    .split('\n')
    .map((line) => ({ ...(JSON.parse(line) as LabelledRow), reference: undefined, extra: {}, set }));
}

/** The share of each set's sources that the networks are trained on. They see nothing of any other set. */
export const TRAINED_SHARES: Record<string, number> = {
  'faithfulness-qa': 0.4,
  'faithfulness-summary': 0.55,
  'faithfulness-edits': 0.55,
  'faithfulness-edits-spoken': 0.55,
  'faithfulness-json': 0.7,
  'faithfulness-wiki': 0.3,
};

/** From 0 to 1, and always the same for one text. */
const lotOf = (text: string): number => createHash('sha256').update(text).digest().readUInt16BE() / 2 ** 16;

export const isTrainedOn = ({ set, group }: LabelledRow): boolean => lotOf(group) < (TRAINED_SHARES[set] ?? 0);

/** A fixed random choice of rows, since a CPU needs hours to read them all. Those of one source stay together. */
export const sampled = (rows: LabelledRow[], size: number): LabelledRow[] =>
  rows
    .toSorted((a, b) => lotOf(`row ${a.id}`) - lotOf(`row ${b.id}`))
    .slice(0, size)
    .sort((a, b) => lotOf(a.group) - lotOf(b.group));

export const heldOut = (folder: string, set: string): LabelledRow[] =>
  labelled(folder, set).filter((row) => !isTrainedOn(row));

export function spansOf({ answer }: LabelledRow, spans: CodePoints = []): Span[] {
  const offset = (codePoints: number): number => [...answer].slice(0, codePoints).join('').length;
  return spans.map(([start, end]) => ({ start: offset(start), end: offset(end) }));
}

/** Cases as rows: each true answer, and each of its false variants. */
export function caseRows(folder: 'check' | 'held'): LabelledRow[] {
  return exchangesIn(folder).flatMap(({ right, wrong, group, language, contexts, question }, turn) =>
    [right, ...wrong].map(({ text, fault }, variant) => ({
      group,
      language,
      contexts,
      question,
      id: `${folder}${turn}-${variant}`,
      set: language === 'en' ? folder : `${folder}-other`,
      answer: text,
      label: Number(!fault),
      kind: fault?.kind ?? 'true',
      extra: {},
    })),
  );
}

/** The same with only one false variant of each answer, since the variants of one are much alike. */
export function casePairs(folder: 'check' | 'held'): LabelledRow[] {
  const byAnswer = grouped(caseRows(folder), ({ id }) => id.split('-')[0]);
  return [...byAnswer.values()].flatMap((rows) => [...rows.slice(0, 1), ...sampled(rows.slice(1), 1)]);
}

/** Two rows for each pair of `part` in a file of pairs: the true claim, then the false one. */
export function contrast(part: 'fit' | 'held', name = 'contrast'): LabelledRow[] {
  const rows: LabelledRow[] = [];
  let [isInPart, domain] = [false, ''];
  for (const line of readFileSync(new URL(`data/${name}.txt`, import.meta.url), 'utf8').split('\n')) {
    const heading = /^## (\w+): (\w+)/.exec(line);
    if (heading) [isInPart, domain] = [heading[1] === part, heading[2] ?? ''];
    if (!isInPart || !/^\w/.test(line)) continue;
    const [kind, source = '', claim = ''] = line.split(' | ');
    for (const label of [1, 0]) {
      const answer = claim.replace(/\{(.*)\/(.*)\}/, label ? '$1' : '$2');
      const id = `${domain}-${rows.length}`;
      rows.push({ id, contexts: [source], answer, label, kind, extra: {}, group: domain, set: `${name}-${part}` });
    }
  }
  return rows;
}
