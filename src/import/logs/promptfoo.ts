import { meaningOf } from '../columns/names';
import { isRecord, type Fields } from '../table';
import type { Format } from './format';
import { filled, pick, pickItems, pickText } from './values';

const COMPARES_WITH_REFERENCE = /^(?:equals|similar|factuality|context-recall|rouge-n|bleu)$/;
const GRADE = /^\s*\[(?:PASS|FAIL|ERROR)\]\s*(?:\(-?[\d.]+(?:, [^)\n]*)?\)\s*)?/;
const REASON = /\n\s*(?:Pass|Fail) Reason: [^]*$/;

function cellsOf(result: Fields): Fields {
  const given = pick(result, 'vars testCase.vars');
  const vars = Object.entries(isRecord(given) ? given : {});
  const has = (target: string): boolean => vars.some(([name]) => meaningOf(name)?.target === target);
  const asserted = pickItems(result, 'testCase.assert').find((one) =>
    COMPARES_WITH_REFERENCE.test(pickText(one, 'type') ?? ''),
  );
  return filled({
    id: pickText(result, 'id'),
    question: has('question') ? undefined : vars.length === 1 ? vars[0]?.[1] : pickText(result, 'prompt.raw'),
    'response.output': pick(result, 'response.output'),
    reference: has('reference') ? undefined : pick(asserted, 'value'),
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
  read: (records) => ({
    rows: records.map(({ line, cells }) => ({ line, cells: cellsOf(cells) })),
    fields: { answer: ['response.output'] },
  }),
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
