import type { Judgement } from '../../analysis/verdict';
import { passRates, passRateWords, steadinessSentence } from '../../analysis/versions/steadiness';
import { count } from '../../analysis/wording';
import { at } from '../../core/lists';
import type { Sample } from '../../core/sample';
import { comparedIn, type Outcome } from '../../export/build/outcome';
import { comparisonContent } from '../../export/report/comparison';
import { shownName } from '../../export/row-faults';
import { oneLine, type Discretion } from '../../text/safety/outgoing';

/** The decision, and the questions behind it, for a log. */
export function decisionLines(outcome: Pick<Outcome, 'compared' | 'gates'>, discretion: Discretion): string[] {
  const compared = comparedIn(outcome);
  if (!compared) return [];
  const inFull = { broken: 0, unsteady: 0, fixed: 0 };
  const { decision, sections } = comparisonContent(compared, { ...discretion, withText: true }, inFull);
  return [
    '',
    `${decision.reason}. ${decision.stance}`,
    ...decision.asides.map(oneLine),
    ...sections.flatMap(({ title, lines }) => [title, ...lines.map((line) => `  ${oneLine(line)}`)]),
    '',
  ];
}

const LISTED_RATES = 30;

/** Nothing, unless questions were repeated. */
export function passRateLines(
  samples: readonly Sample[],
  verdicts: readonly Judgement[],
  discretion: Discretion,
): string[] {
  const rates = passRates(samples, verdicts);
  const lines = rates.slice(0, LISTED_RATES).map((rate) => {
    const { id, question } = shownName(at(samples, at(rate.rows, 0)), discretion);
    return `  Row ${id} ${passRateWords(rate)}. ${question}`;
  });
  const more =
    rates.length > lines.length ? [`  And ${count(rates.length - lines.length)} more, which --out lists.`] : [];
  return rates.length ? ['', steadinessSentence(rates), ...lines, ...more, ''] : [];
}
