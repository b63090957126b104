import { pairToSort, present } from '../src/checking/premise';
import { SourceIndex } from '../src/checking/source-index';
import { segmentsToCheck, statementsFrom } from '../src/checking/statements';
import type { Span } from '../src/core/evidence';
import type { Claim, Pair, Role } from '../src/core/ports';

/** `unsupported` is either of the two before it. */
export type ClaimLabel = 'supported' | 'not_mentioned' | 'contradicted' | 'unsupported';

/** One line of the file that train.py reads. */
export interface Example extends Pair {
  label: ClaimLabel | Role;
  /** The words at fault in the hypothesis, where they are known. */
  faults?: Span[];
  origin: string;
  language: string;
  /** Shared by a true claim and its false variants. */
  twins?: string;
}

export interface Setting {
  contexts: string[];
  question?: string;
  origin: string;
  language?: string;
}

export const asTwinOf = (truth: string, { question }: Setting, example: Example): Example => ({
  ...example,
  twins: `${question} ${truth}`,
});

export function claimExample(claim: Claim, setting: Setting, label: ClaimLabel, faults?: Span[]): Example {
  const { contexts, question, origin, language = 'en' } = setting;
  const { premise, hypothesis } = present(claim, new SourceIndex(contexts, question), question);
  return { premise, hypothesis, label, faults: label === 'supported' ? [] : faults, origin, language };
}

export function roleExample(sentence: string, setting: Omit<Setting, 'contexts'>, label: Role): Example {
  return { ...pairToSort(sentence, setting.question), label, origin: 'roles', language: setting.language ?? 'en' };
}

export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

/** The claims of an answer in which every sentence is one, but for those that are marked. */
export function claimsOf(answer: string, question?: string, marked: (Span & { role: Role })[] = []): Claim[] {
  const segments = segmentsToCheck(answer);
  const roles = segments.map((segment) => marked.find((mark) => overlaps(mark, segment))?.role ?? 'claim');
  return statementsFrom(segments, roles, question).claims;
}

const WORD = /\p{sc=Han}|\p{sc=Hiragana}|\p{sc=Katakana}|[^\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+/gu;

/** Where a false claim differs from its true twin. Nothing, if it only drops words or has little in common with it. */
export function difference(wrong: string, right: string): Span[] | undefined {
  const [mine, theirs] = [[...wrong.matchAll(WORD)], right.match(WORD) ?? []];
  const head = mine.findIndex(([word], index) => word !== theirs[index]);
  const tail = mine.findLastIndex(([word], index) => word !== theirs[index + theirs.length - mine.length]);
  const [first, last] = [mine[head], mine[tail]];
  if (!first || !last || tail < head || tail - head > Math.max(3, 0.7 * mine.length)) return undefined;
  return [{ start: first.index, end: last.index + last[0].length }];
}
