// Reads the invented cases. Their format is in data/README.md.
import { readdirSync, readFileSync } from 'node:fs';
import type { Span } from '../src/core/evidence';
import type { Role } from '../src/core/ports';

/** One wording of an answer: the true one, or one with a single false variant. */
export interface Wording {
  text: string;
  /** The sentences that are marked as no claims. */
  marked: (Span & { role: Role })[];
  fault?: Span & { kind: string };
}

export interface Exchange {
  /** Names the case, which its other exchanges share. */
  group: string;
  language: string;
  contexts: string[];
  question: string;
  /** The sources that the answer draws on, from 0, where the case says. */
  needs?: number[];
  right: Wording;
  wrong: Wording[];
}

const MARK = /⟦([^⟦⟧‖]*)‖([^⟦⟧‖]*)‖(\w+)⟧|[⟪⟫〔〕]/g;

function worded(answer: string, falseVariant?: number): Wording {
  const wording: Wording = { text: '', marked: [] };
  let [read, opened, variant] = [0, 0, 0];
  for (const { 0: mark, 1: right = '', 2: wrong = '', 3: kind, index } of answer.matchAll(MARK)) {
    wording.text += answer.slice(read, index);
    read = index + mark.length;
    const start = wording.text.length;
    if (kind) {
      const isFalse = variant++ === falseVariant;
      wording.text += isFalse ? wrong : right;
      if (isFalse) wording.fault = { start, end: wording.text.length, kind };
    } else if ('⟪〔'.includes(mark)) opened = start;
    else wording.marked.push({ start: opened, end: start, role: mark === '⟫' ? 'no_fact' : 'refusal' });
  }
  // An item that only a false variant fills is no item.
  const text = (wording.text + answer.slice(read)).replace(/^(?:[-*]|\d+\.) *$/gm, (item) => ' '.repeat(item.length));
  if (/[⟦⟧‖]/.test(text)) throw new Error(`A mark is broken in: ${answer}`);
  return { ...wording, text };
}

export function dataFiles(folder: string): { name: string; text: string }[] {
  const url = new URL(`data/${folder}/`, import.meta.url);
  return readdirSync(url)
    .sort()
    .map((name) => ({ name, text: readFileSync(new URL(name, url), 'utf8') }));
}

export type CaseFolder = 'production' | 'cases' | 'gaps' | 'short' | 'check' | 'held';

const NEEDS = /^@needs\b(.*)$/m;

/** The exchanges in a text of cases. */
export function exchangesOf(name: string, text: string): Exchange[] {
  return text
    .split(/^=== */m)
    .slice(1)
    .flatMap((written, index) => {
      const [language = '', ...parts] = written.split(/^@(?=(?:source|question|answer) *$)/m);
      const all = (mark: string): string[] =>
        parts.filter((part) => part.startsWith(mark)).map((part) => part.slice(mark.length).trim());
      return all('answer').map((answer, turn) => {
        const asked = all('question')[turn] ?? '';
        const needs = NEEDS.exec(asked)?.[1];
        return {
          group: `${name}:${index}`,
          language: language.trim(),
          contexts: all('source'),
          question: asked.replace(NEEDS, '').trim(),
          needs: needs === undefined ? undefined : (needs.match(/\d+/g) ?? []).map((number) => Number(number) - 1),
          right: worded(answer),
          wrong: (answer.match(/⟦/g) ?? []).map((_, variant) => worded(answer, variant)),
        };
      });
    });
}

export const exchangesIn = (folder: CaseFolder): Exchange[] =>
  dataFiles(folder).flatMap(({ name, text }) => exchangesOf(`${folder}/${name}`, text));
