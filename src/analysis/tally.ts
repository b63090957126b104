// A run's verdicts, counted and put in words. The screen, slides, report, summary and terminal all say these.
import { at } from '../core/lists';
import { clusterOf } from '../core/repeats';
import type { Setup } from '../core/run';
import type { Briefs } from '../core/score';
import { meanInterval, type Interval } from '../stats/intervals';
import { conversationsIn, hasConversations } from './conversations';
import type { Summary, Turns } from './summary';
import { checksOf, isOfSearch, verdictOf, type Checks, type Judgement } from './verdict';
import { count, flaggedSentence, leading, percent, plural, reasonFor, scoreSentence, span } from './wording';

export interface Tally {
  checks: Checks;
  /** One for each row, or each conversation, that has any score. */
  counted: Judgement[];
  noun: 'answer' | 'row' | 'conversation';
  flagged: number;
  /** Flagged or passed. */
  checked: number;
  /** The 95% interval of the share of those that is flagged. */
  interval?: Interval;
}

/** A conversation is flagged by whatever flags a turn. It passes if a turn does, and none failed. */
function jointly(turns: readonly Judgement[]): Judgement {
  const ids = (list: 'flaggedBy' | 'passedBy'): string[] => [...new Set(turns.flatMap((turn) => turn[list]))];
  const [flaggedBy, hasFailed] = [ids('flaggedBy'), turns.some((turn) => turn.hasFailed)];
  const passes = !hasFailed && turns.some(({ verdict }) => verdict === 'passed');
  const verdict = flaggedBy.length ? 'flagged' : passes ? 'passed' : 'unchecked';
  return { verdict, flaggedBy, passedBy: ids('passedBy'), hasFailed, declines: turns.some((turn) => turn.declines) };
}

export function tallyOf(rows: readonly Briefs[], setup: Setup, turns: Turns = [], byConversation = false): Tally {
  const checks = checksOf(setup);
  const groups = (byConversation ? conversationsIn(turns) : rows.map((_, row) => [row]))
    .map((group) => group.filter((row) => Object.keys(rows[row] ?? {}).length))
    .filter(({ length }) => length);
  const counted = groups.map((group) => {
    const verdicts = group.map((row) => verdictOf(at(rows, row), checks));
    return byConversation ? jointly(verdicts) : at(verdicts, 0);
  });
  const places = [...counted.keys()].filter((place) => at(counted, place).verdict !== 'unchecked');
  const flags = places.map((place) => Number(at(counted, place).verdict === 'flagged'));
  const clusters = places.map((place) => clusterOf(turns[at(at(groups, place), 0)]));
  return {
    checks,
    counted,
    noun: byConversation ? 'conversation' : isOfSearch(checks) ? 'row' : 'answer',
    flagged: flags.filter(Boolean).length,
    checked: flags.length,
    interval: meanInterval(flags, 0, 1, clusters),
  };
}

/** Each deciding check that flags something, with how many it had a say in; the most frequent first. */
export function flagsByCheck({ checks, counted }: Tally): { id: string; flagged: number; checked: number }[] {
  const sizes = new Map(checks.deciding.map((id) => [id, { id, flagged: 0, checked: 0 }]));
  for (const { flaggedBy, passedBy } of counted)
    for (const id of new Set([...flaggedBy, ...passedBy])) {
      const size = sizes.get(id);
      if (size) [size.flagged, size.checked] = [size.flagged + Number(flaggedBy.includes(id)), size.checked + 1];
    }
  return [...sizes.values()].filter(({ flagged }) => flagged).sort((a, b) => b.flagged - a.flagged);
}

/** The first thing that is said of a run. One that gives no verdict is told by its leading score. */
export function headline(tally: Tally, summaries: readonly Summary[]): string {
  const { checks, counted, checked, flagged, noun } = tally;
  const lead = leading(summaries);
  if (lead && !checks.deciding.length) return scoreSentence(lead);
  if (!checked) return counted.length ? 'No row could be checked.' : 'Nothing has been scored yet.';
  const [only, other] = flagged ? flagsByCheck(tally).map(({ id }) => id) : checks.deciding;
  const sole = other === undefined ? summaries.find(({ metric }) => metric.id === only) : undefined;
  return flaggedSentence(flagged, checked, noun, sole && reasonFor(sole.metric));
}

/** What the headline leaves out. */
export function asides({ checks, counted, noun }: Tally): string[] {
  if (!checks.deciding.length) return ['None of these scores gives a verdict, so every row is unchecked.'];
  const sizeOf = (verdict: string, declines: boolean): number =>
    counted.filter((one) => one.verdict === verdict && (one.declines && noun !== 'conversation') === declines).length;
  const [rightly, declining, others] = [sizeOf('passed', true), sizeOf('unchecked', true), sizeOf('unchecked', false)];
  return [
    rightly && `Of those that passed, ${count(rightly)} declined to answer.`,
    declining && `${plural(declining, 'other')} declined to answer.`,
    others && `${plural(others, 'other')} ${others === 1 ? 'is' : 'are'} unchecked.`,
  ].flatMap((sentence) => sentence || []);
}

/** For a report or a log: the headline, the same by conversation if there are any, and the asides. */
export function verdictSentences(rows: readonly Briefs[], setup: Setup, turns: Turns, summaries: readonly Summary[]) {
  const tally = tallyOf(rows, setup, turns);
  const whole = tally.checked && hasConversations(turns) ? tallyOf(rows, setup, turns, true) : undefined;
  return { headline: [tally, whole ?? []].flat().map((one) => headline(one, summaries)), asides: asides(tally) };
}

/** Under this share of flagged answers a run is called mostly sound, and from the second, not yet fit for use. */
const [FEW_FLAGGED, MOST_FLAGGED] = [0.1, 0.5];
/** With no flag among this many rows, the 95% interval still reaches past a tenth. */
const TOO_FEW_TO_CLEAR = 30;

/** Whether the answers can be trusted. */
export function stanceOn({ checks, counted, flagged, checked }: Tally): string | undefined {
  if (!counted.length || !checks.deciding.length || isOfSearch(checks)) return undefined;
  if (flagged && flagged / checked >= FEW_FLAGGED)
    return flagged / checked < MOST_FLAGGED ? 'Not before a person reads the flagged ones.' : 'Not yet.';
  const { length: failed } = counted.filter(({ hasFailed }) => hasFailed);
  if (failed) return `Not known: ${plural(failed, 'row')} failed, and went unchecked.`;
  if (2 * checked < counted.length) return 'Not known: most of them went unchecked.';
  if (flagged) return 'Mostly. A few need a look.';
  return checked < TOO_FEW_TO_CLEAR
    ? 'No fault was found, but there are too few to be sure.'
    : 'Yes, as far as these checks can tell.';
}

/** How far the share of flagged rows could move with other rows of the same kind. */
export const samplingSentence = ({ checked, noun, interval }: Tally): string =>
  interval
    ? `This rests on ${plural(checked, noun)}. Among many more like them, the share flagged would likely be ${span(interval, percent)}.`
    : `This rests on ${plural(checked, noun)}, which is too few to say how others would do.`;
