import { segmentsToCheck } from '../../checking/statements';
import { Skip } from '../../core/errors';
import type { Place, Span, StepEvidence } from '../../core/evidence';
import { at, inTurn } from '../../core/lists';
import { defineMetric, UNIT_SCALE, type Metric } from '../../core/metric';
import type { Checker } from '../../core/ports';
import { ruleId, type Rule } from '../../core/rules';
import { extraText, type Sample } from '../../core/sample';
import { withoutReasoning } from '../../text/structure/reasoning';
import { lacksAnswer } from '../../text/missing-answer';
import { meanTarget } from '../shared/bands';
import type { Breach } from './checks';

const OWN_COLUMNS = ['id', 'question', 'answer', 'contexts', 'reference', 'conversation'] as const;

let checks: Promise<typeof import('./checks')> | undefined;

const isNamed = (column: string) => (name: string) => name.trim().toLowerCase() === column.trim().toLowerCase();

function cellOf(sample: Sample, column: string): string {
  const field = OWN_COLUMNS.find(isNamed(column));
  if (field) return [sample[field] ?? []].flat().join('\n');
  return extraText(sample, Object.keys(sample.extra).find(isNamed(column)) ?? column);
}

export const readsAnswer = ({ column = 'answer' }: Rule): boolean => isNamed(column)('answer');

/** The columns that a rule names and the data lacks, as messages. Such a rule skips every row. */
export const lackingColumns = ({ id, column, when }: Rule, columns: readonly string[]): string[] =>
  [column ?? [], when?.column ?? []]
    .flat()
    .filter((name) => ![...OWN_COLUMNS, ...columns].some(isNamed(name)))
    .map((name) => `The rule "${id}" needs the column "${name}", which no row has.`);

/** The banned statements that the answer makes in any words: those that it supports, as a source would. */
async function meanings(
  { never_means: banned = [] }: Rule,
  answer: string,
  checker: Checker,
  question?: string,
): Promise<Breach[]> {
  const breaches = await inTurn(banned, async (text): Promise<Breach[]> => {
    const claim = { start: 0, end: text.length, text, own: text };
    const { probability, sources } = at(await checker.check([claim], [answer], question), 0);
    const where: Span[] = sources.length ? sources.slice(0, 1) : segmentsToCheck(answer);
    return probability >= 0.5 ? [{ text: `It says, in other words: “${text}”`, at: where }] : [];
  });
  return breaches.flat();
}

/** The ways in which a row breaks a rule. Without a checker, `never_means` is left out. Throws `Skip`. */
export async function applyRule(rule: Rule, sample: Sample, checker?: Checker): Promise<StepEvidence[]> {
  const { breachesOf, meetsCondition } = await (checks ??= import('./checks'));
  const { column = 'answer', when } = rule;
  if (when && !meetsCondition(when, cellOf(sample, when.column)))
    throw new Skip('nothing_to_check', 'The rule does not apply to this row.');
  const [text, field] = [cellOf(sample, column), (['answer', 'question'] as const).find(isNamed(column))];
  // A missing answer keeps no rule; an empty cell of another column is only unknown.
  if (!text && field !== 'answer') throw new Skip('missing_field', `This row has nothing under "${column}".`);
  const breaches: Breach[] = [
    ...(field === 'answer' && lacksAnswer(sample) ? [{ text: 'There is no answer.' }] : []),
    ...breachesOf(rule, text, field === 'answer' ? withoutReasoning(text).trim() : text),
    ...(checker && text ? await meanings(rule, text, checker, sample.question) : []),
  ];
  return breaches.map(({ text: finding, at: spans = [] }) => ({
    kind: 'step',
    sound: false,
    text: field === 'answer' ? finding : `${column}: ${finding}`,
    at: field ? spans.map(({ start, end }): Place => ({ field, index: 0, start, end })) : [],
  }));
}

export function ruleMetric(rule: Rule): Metric {
  const { id, title = id.replaceAll('_', ' '), ...wording } = rule;
  const uses = rule.never_means ? (['checker'] as const) : [];
  return defineMetric({
    id: ruleId(rule),
    version: 2,
    rescoresFrom: 1,
    group: 'rules',
    about: {
      title: `Rule: ${title}`,
      asks: 'Does the row keep this rule of yours?',
      method: `The rule is ${JSON.stringify(wording)}. A row that keeps it scores 1, and any other 0.`,
      example: 'With “never: guarantee”, the answer “We guarantee it” scores 0.',
      blindSpots:
        'A phrase is found even where it is denied, and not in other words, unless the rule says “never_means”.',
    },
    scale: UNIT_SCALE,
    needs: [],
    options: { target: meanTarget(1) },
    uses: { quick: [...uses], judge: [...uses] },
    measure: (sample, { checker }) => applyRule(rule, sample, checker),
    score: (steps) => ({
      value: Number(!steps.length),
      evidence: steps.length ? steps : [{ kind: 'note', text: 'It keeps the rule.' }],
    }),
  });
}
