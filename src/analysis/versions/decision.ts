// Whether to ship a new version, in words. The screen, slides, report, summary and terminal all say these.
import { CAUSE_WORDS, causeNameOf } from '../causes';
import { capital, count, plural, points, shortened } from '../wording';
import type { Edit } from './edits';
import { MOVES, type Move, type Moves, type Tries } from './moves';

export interface Decision {
  stance: string;
  tone: 'good' | 'warn' | 'bad' | 'plain';
  /** Such as "9 fixed, 1 broken, 15 unchanged". */
  reason: string;
  asides: string[];
}

/** With no broken question among this many, a tenth of all could still be. */
const TOO_FEW = 30;

export const movesOf = ({ moves }: Moves, kind: Move['kind']): Move[] => moves.filter((move) => move.kind === kind);

/** It was flagged and still is, but now by a check that it used to pass. */
export const failsAnew = ({ kind, before, after }: Move): boolean =>
  kind === 'unchanged' &&
  after.outcome.grade === 'bad' &&
  after.outcome.flaggedBy.some((id) => before.outcome.passedBy.includes(id));

function stanceOn(found: Moves, isBlocked: boolean): Pick<Decision, 'stance' | 'tone'> {
  const [broken = 0, unsteady = 0, fixed = 0, unchanged = 0, unchecked = 0] = MOVES.map(
    (kind) => movesOf(found, kind).length,
  );
  const compared = broken + unsteady + fixed + unchanged;
  const worse = broken + found.moves.filter(failsAnew).length;
  const them = worse === 1 ? 'the answer that got worse' : `the ${count(worse)} answers that got worse`;
  if (found.direction === 'worse') return { tone: 'bad', stance: 'Do not ship it. It is worse.' };
  if (isBlocked) return { tone: 'bad', stance: 'Not yet: a gate failed.' };
  if (compared <= unchecked + found.dropped)
    return { tone: 'plain', stance: 'Not known: too many questions could not be compared.' };
  if (found.direction === 'better')
    return worse
      ? { tone: 'good', stance: `Ship it, if you can accept ${them}.` }
      : { tone: 'good', stance: 'Ship it. It is better.' };
  if (worse) return { tone: 'warn', stance: `Not before a person reads ${them}.` };
  if (compared < TOO_FEW) return { tone: 'plain', stance: 'Nothing broke, but there are too few rows to tell.' };
  return { tone: 'good', stance: 'It can ship. Nothing broke, though it is not clearly better.' };
}

function chanceSentence({ moves, direction, interval }: Moves): string {
  const compared = moves.filter(({ kind }) => kind !== 'unchecked').length;
  const range = interval
    ? ` Among many more like them, the net gain would likely be ${interval.map(points).join(' to ')} in a hundred.`
    : '';
  if (direction === 'better') return `The gain is more than chance could make it.${range}`;
  if (direction) return `The loss is too large to put down to chance.${range}`;
  return compared < TOO_FEW
    ? `There are too few rows to tell whether it is better or worse: ${plural(compared, 'question')}.${range}`
    : `The difference could be chance.${range}`;
}

function asidesOn(found: Moves, nameOf: (id: string) => string): string[] {
  const { moves, dropped, added, leftOut } = found;
  const sizeOf = (test: (move: Move) => boolean): number => moves.filter(test).length;
  const turned = (kind: Move['kind']) =>
    sizeOf(
      (move) => move.kind === kind && move.after.outcome.grade === 'refusal' && move.after.outcome.reply === 'declined',
    );
  const edited = (of: Edit['of'], what: string): string | 0 => {
    const some = moves.filter(({ edits }) => edits.some((edit) => edit.of === of));
    const moved = (['broken', 'fixed'] as const).flatMap((kind) => {
      const { length } = some.filter((move) => move.kind === kind);
      return length ? `${count(length)} ${kind}` : [];
    });
    return (
      some.length &&
      `${what} changed for ${plural(some.length, 'question')}${moved.length ? ` (${moved.join(', ')})` : ''}.`
    );
  };
  const [failing, anew] = [
    sizeOf(({ kind, after }) => kind === 'unchanged' && after.outcome.grade === 'bad'),
    sizeOf(failsAnew),
  ];
  return [
    chanceSentence(found),
    turned('fixed') && `Among the fixed, ${plural(turned('fixed'), 'bad answer')} became an honest refusal.`,
    turned('broken') && `Among the broken, ${plural(turned('broken'), 'good answer')} became a refusal.`,
    failing &&
      `Among the unchanged, ${count(failing)} still ${failing === 1 ? 'fails' : 'fail'}${anew ? `, ${count(anew)} of them on a new check` : ''}.`,
    movesOf(found, 'unsteady').length &&
      'An unsteady question passes on some tries and not on others, and did not clearly change.',
    edited('reference', 'The reference answer'),
    edited('passage', 'The text of a passage'),
    dropped && `The new run lacks ${plural(dropped, 'question')} of the old one.`,
    added && `The new run adds ${plural(added, 'question')}, not counted here.`,
    leftOut.length && `Left out, since the runs did not check it alike: ${leftOut.map(nameOf).join(', ')}.`,
  ].flatMap((sentence) => sentence || []);
}

/** `isBlocked` says that a gate failed, whatever the rows show. */
export function decisionOn(found: Moves, nameOf: (id: string) => string, isBlocked = false): Decision {
  if (!found.moves.length) {
    const reason = !found.shared
      ? 'These runs share no rows'
      : found.checks.deciding.length
        ? 'No question was scored in both runs'
        : 'These runs share no check that gives a verdict';
    return { stance: 'Not known.', tone: 'plain', reason, asides: [] };
  }
  const counts = (['fixed', 'broken', 'unsteady', 'unchanged', 'unchecked'] as const).flatMap((kind) => {
    const { length } = movesOf(found, kind);
    return length || (kind !== 'unsteady' && kind !== 'unchecked') ? `${count(length)} ${kind}` : [];
  });
  return { ...stanceOn(found, isBlocked), reason: counts.join(', '), asides: asidesOn(found, nameOf) };
}

/** What came of a question in one run, such as "Flagged. Cause: the search". */
export function outcomeWords({ outcome, rows, good, checked }: Tries): string {
  const { reply, grade, verdict } = outcome;
  const cause = grade !== 'good' && causeNameOf(outcome);
  const word = {
    missing: 'no answer',
    evasive: verdict === 'flagged' ? verdict : 'states nothing',
    declined: grade === 'bad' ? 'flagged, declines' : 'declines',
    answered: verdict,
  }[reply];
  return [
    rows.length > 1 ? `Good in ${count(good)} of ${plural(checked, 'try', 'tries')}. Shown: ${word}` : capital(word),
    ...(cause && cause !== 'unknown' ? [`cause: ${CAUSE_WORDS[cause].title.toLowerCase()}`] : []),
  ].join(', ');
}

const EDITED = { question: 'The question', reference: 'The reference answer', passage: 'A passage' };

export function editSentence({ of, before, after }: Edit, withText = true): string {
  if (of === 'search') return 'The search returned other passages.';
  const quoted = (text = ''): string => (text ? `“${shortened(text, 300)}”` : 'nothing');
  return `${EDITED[of]} changed${withText ? `, from ${quoted(before)} to ${quoted(after)}` : ''}.`;
}

/** The check whose evidence shows the move. */
export const checkBehind = ({ before, after }: Move, { checks }: Pick<Moves, 'checks'>): string =>
  [
    ...after.outcome.flaggedBy.filter((id) => !before.outcome.flaggedBy.includes(id)),
    ...after.outcome.flaggedBy,
    ...before.outcome.flaggedBy,
    ...checks.deciding,
  ][0] ?? '';
