import { asText } from '../../core/conversation';
import { meaningOf } from '../columns/names';
import { isRecord, type Fields } from '../table';
import { naming, type Format } from './format';
import { UNQUOTED } from './message';
import { filled, pick, pickItems, pickText } from './values';

const COMPARES_WITH_REFERENCE = /^(?:equals|similar|factuality|context-recall|rouge-n|bleu)$/;
const GRADE = /^\s*\[(?:PASS|FAIL|ERROR)\]\s*(?:\(-?[\d.]+(?:, [^)\n]*)?\)\s*)?/;
const REASON = /\n\s*(?:Pass|Fail) Reason: [^]*$/;

/** promptfoo loads such a value as it runs, and its results keep only the address. */
const isElsewhere = (value: unknown): boolean => typeof value === 'string' && /^(?:file:\/\/|package:)/.test(value);

const assertedIn = (result: Fields): unknown =>
  pick(
    pickItems(result, 'testCase.assert').find((one) => COMPARES_WITH_REFERENCE.test(pickText(one, 'type') ?? '')),
    'value',
  );

/** An assertion's value is a template. Nothing, if it takes more than the test's own variables to fill it. */
function rendered(template: unknown, vars: unknown): unknown {
  if (Array.isArray(template)) return template.flatMap((one) => rendered(one, vars) ?? []);
  if (typeof template !== 'string') return template;
  let isWhole = !isElsewhere(template) && !template.includes('{%');
  const text = template.replace(/\{\{([^{}]*)\}\}/g, (_, name: string) => {
    const value = /^[\p{L}\p{N}_.]+$/u.test(name.trim()) ? pick(vars, name.trim()) : undefined;
    isWhole &&= value !== undefined && !isElsewhere(value);
    return asText(value ?? '');
  });
  return isWhole ? text : undefined;
}

function cellsOf(result: Fields): Fields {
  const given = pick(result, 'vars testCase.vars');
  const all = Object.entries(isRecord(given) ? given : {});
  const vars = all.filter(([name, value]) => !(meaningOf(name) && isElsewhere(value)));
  const lacksPassages = all.some(([name, value]) => meaningOf(name)?.target === 'contexts' && isElsewhere(value));
  const has = (target: string): boolean => vars.some(([name]) => meaningOf(name)?.target === target);
  return filled({
    id: pickText(result, 'id'),
    question: has('question') ? undefined : vars.length === 1 ? vars[0]?.[1] : pickText(result, 'prompt.raw'),
    'response.output': pick(result, 'response.output'),
    reference: has('reference') ? undefined : rendered(assertedIn(result), given),
    unread_sources: lacksPassages ? [UNQUOTED] : undefined,
    ...Object.fromEntries(vars.map(([name, value]) => [`vars.${name}`, value])),
    'prompt.label': pickText(result, 'prompt.label'),
    'provider.id': pickText(result, 'provider.label provider.id provider'),
    latency_ms: pick(result, 'latencyMs'),
    tokens: pick(result, 'response.tokenUsage.total'),
    cost: pick(result, 'cost'),
    success: pick(result, 'success'),
    score: pick(result, 'score'),
    error: pickText(result, 'error'),
  });
}

export const promptfooResults: Format = {
  name: 'promptfoo’s results',
  accepts: (record) => pick(record, 'promptIdx') !== undefined && pick(record, 'vars testCase') !== undefined,
  read(records, unit) {
    const unfilled = records.filter(({ cells }) => {
      const [template, vars] = [assertedIn(cells), pick(cells, 'vars testCase.vars')];
      const hasOwn = Object.entries(isRecord(vars) ? vars : {}).some(
        ([name, value]) => meaningOf(name)?.target === 'reference' && !isElsewhere(value),
      );
      return template !== undefined && !hasOwn && rendered(template, vars) === undefined;
    });
    return {
      rows: records.map(({ line, cells }) => ({ line, cells: cellsOf(cells) })),
      fields: { answer: ['response.output'] },
      notes: naming(
        `${unit}s whose expected answer is in another file, or is a template that cannot be filled, and was left out`,
        unfilled.map(({ line }) => line),
      ),
    };
  },
};

const isGraded = (value: unknown): value is string => typeof value === 'string' && GRADE.test(value);

/** Its CSV has a column for each prompt and provider, with the grade written around each answer. */
export const promptfooTable: Format = {
  name: 'promptfoo’s table of results',
  accepts: (record) => Object.values(record).some(isGraded),
  read(records) {
    const graded = new Set<string>();
    const rows = records.map((record) => {
      const cells = Object.entries(record.cells).flatMap(([name, value]): [string, unknown][] => {
        if (!isGraded(value)) return [[name, value]];
        graded.add(name);
        return [
          [name, value.trimStart().startsWith('[ERROR]') ? '' : value.replace(GRADE, '').replace(REASON, '')],
          [`Grade of ${name}`, /\w+/.exec(value)?.[0]],
        ];
      });
      return { ...record, cells: Object.fromEntries(cells) };
    });
    return { rows, fields: { answer: [...graded] } };
  },
};
