import type { Judgement } from '../../analysis/verdict';
import { movesOf } from '../../analysis/versions/decision';
import { MOVES } from '../../analysis/versions/moves';
import { passRates, passRateWords, steadinessSentence } from '../../analysis/versions/steadiness';
import { count } from '../../analysis/wording';
import { at } from '../../core/lists';
import type { Sample } from '../../core/sample';
import { comparedIn, type Outcome } from '../../export/build/outcome';
import { comparisonContent } from '../../export/report/comparison';
import { shownName } from '../../export/row-faults';
import { oneLine, outgoing, type Discretion } from '../../text/safety/outgoing';

const NONE_IN_FULL = { broken: 0, unsteady: 0, fixed: 0 };

/** The decision for a program: its words, how many questions moved each way, and which broke. */
export function decisionData(outcome: Pick<Outcome, 'compared' | 'gates'>, discretion: Discretion): object | undefined {
  const compared = comparedIn(outcome);
  const moves = compared?.found.moves;
  if (!moves) return undefined;
  const idOf = (row: number): string => outgoing(at(compared.current.rows, row).sample.id, discretion);
  return {
    advice: comparisonContent(compared, { ...discretion, withText: false }, NONE_IN_FULL).decision.stance,
    ...Object.fromEntries(MOVES.map((kind) => [kind, movesOf(moves, kind).length])),
    broken_ids: movesOf(moves, 'broken').map(({ after }) => idOf(at(after.rows, 0))),
  };
}

/** The decision, and the questions behind it, for a log. */
export function decisionLines(outcome: Pick<Outcome, 'compared' | 'gates'>, discretion: Discretion): string[] {
  const compared = comparedIn(outcome);
  if (!compared) return [];
  const { decision, sections } = comparisonContent(compared, { ...discretion, withText: true }, NONE_IN_FULL);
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
  const listed = rates.filter(({ passed, tries }) => passed < tries || rates.length <= LISTED_RATES);
  const lines = listed.slice(0, LISTED_RATES).map((rate) => {
    const { id, question } = shownName(at(samples, at(rate.rows, 0)), discretion);
    return `  Row ${id} ${passRateWords(rate)}. ${question}`;
  });
  const more =
    rates.length > lines.length ? [`  And ${count(rates.length - lines.length)} more, which --out lists.`] : [];
  return rates.length ? ['', steadinessSentence(rates), ...lines, ...more, ''] : [];
}
