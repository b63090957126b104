// Lessons for the reader of questions. One reading of a case's sources serves every view of them.
import { grouped, range } from '../../src/core/lists';
import type { Asked } from '../../src/core/ports';
import { words } from '../../src/text/wording/words';
import type { Exchange, Needs } from '../cases';
import type { Chance, Lesson, Query } from './lesson';

/** How often a question that stands alone comes after another exchange, as when a user changes the subject. */
const AFTER_ANOTHER = 0.15;

const askedIn = ({ question, earlier, follows }: Exchange, chance: Chance): Asked =>
  follows || chance(AFTER_ANOTHER) ? { question, earlier } : { question };

function oneOf<T>(items: T[], chance: Chance): T[] {
  const chosen = items.find((_, index) => chance(1 / (items.length - index)));
  return chosen === undefined ? [] : [chosen];
}

const declines = ({ right }: Exchange): boolean => right.marked.some(({ role }) => role === 'refusal');

function statesNothing({ right: { text, marked } }: Exchange): boolean {
  const rest = marked.reduceRight((left, { start, end }) => left.slice(0, start) + left.slice(end), text);
  return !/[\p{L}\p{N}]/u.test(rest);
}

/** What the sources can do for the question, unless the answer leaves that in doubt. */
export function settledNeeds(exchange: Exchange): Needs | undefined {
  const { needs } = exchange;
  if (needs?.kind === 'more') return declines(exchange) ? needs : undefined;
  return needs?.kind === 'nothing' || !declines(exchange) ? needs : undefined;
}

/** As many sources are in view where they suffice as where they do not, so that their number tells nothing. */
export function searchQueries(exchange: Exchange, chance: Chance): Query[] {
  const needs = settledNeeds(exchange);
  if (!needs || needs.kind === 'nothing') return [];
  const { sources: needed, kind } = needs;
  const [asked, all] = [askedIn(exchange, chance), range(exchange.contexts.length)];
  const idle = all.filter((source) => !needed.includes(source));
  const without = (dropped: number[]): number[] => all.filter((source) => !dropped.includes(source));
  const query = (view: number[], suffices: boolean | undefined): Query[] => {
    const helps = view.some((source) => needed.includes(source));
    return view.length ? [{ asked, view, findings: { suffices, helps } }] : [];
  };
  const whole = query(without(chance(0.7) ? oneOf(idle, chance) : []), kind !== 'more');
  const idleAlone = query(oneOf(idle, chance), false);
  if (!needed.length) return [...whole, ...idleAlone];
  const lacking = query(without(kind === 'all' ? oneOf(needed, chance) : needed), false);
  const neededAlone = query(oneOf(needed, chance), kind === 'some' ? needed.length === 1 || undefined : false);
  return [...(chance(0.7) ? [...whole, ...lacking] : []), ...(chance(0.5) ? [...neededAlone, ...idleAlone] : [])];
}

/** A shorter reply, such as "Yes, it is.", can fit another question by chance. */
const FEWEST_WORDS_TO_STRAY = 7;
/** How often a question gets a written miss, the answer to another question of its case, and one from another case. */
const MISSES = { written: 0.45, neighbour: 0.5, stranger: 0.2 };

const isAnswered = (exchange: Exchange): boolean =>
  exchange.needs?.kind !== 'nothing' && !statesNothing(exchange) && !declines(exchange);

/**
 * The answers that surely do not address this question. Written misses repeat the question's words more than answers do. These
 * are as answers are in every way but their fit, so that no such trait can stand in for it.
 */
export function strayAnswers(exchange: Exchange, others: Exchange[]): string[] {
  const sharesSource = ({ group, needs }: Exchange): boolean =>
    group === exchange.group &&
    exchange.contexts.length > 1 &&
    Boolean(needs?.sources.some((source) => exchange.needs?.sources.includes(source)));
  return others
    .filter((other) => other !== exchange && isAnswered(other) && !sharesSource(other))
    .map(({ right }) => right.text)
    .filter((text) => words(text).length >= FEWEST_WORDS_TO_STRAY);
}

function answerQueries(exchange: Exchange, neighbours: Exchange[], strangers: Exchange[], chance: Chance): Query[] {
  const [asked, { right, wrong, misses, needs }] = [askedIn(exchange, chance), exchange];
  const asks = needs?.kind !== 'nothing';
  const message: Query[] = !asks || (needs && chance(0.25)) ? [{ asked, view: [], findings: { asks } }] : [];
  if (!isAnswered(exchange)) return message;
  // A false answer to the right question addresses it too.
  const [given = right] = chance(0.3) ? oneOf(wrong, chance) : [];
  const missing = [
    ...(chance(MISSES.written) ? misses : []),
    ...(chance(MISSES.neighbour) ? oneOf(strayAnswers(exchange, neighbours), chance) : []),
    ...(chance(MISSES.stranger) ? oneOf(strayAnswers(exchange, strangers), chance) : []),
  ];
  const answered = (answer: string, addresses: boolean): Query => ({
    asked,
    view: [],
    answer,
    findings: { addresses },
  });
  return [...message, answered(given.text, true), ...missing.map((miss) => answered(miss, false))];
}

/** Messages and answers with no source in view. */
export function answerLessons(exchanges: Exchange[], chance: Chance): Lesson[] {
  const cases = [...grouped(exchanges, ({ group }) => group).values()];
  return cases.map((turns, place) => {
    const next = [...cases.slice(place + 1), ...cases].find((other) => other[0]?.language === turns[0]?.language);
    return {
      sources: [],
      replies: [],
      queries: turns.flatMap((turn) => answerQueries(turn, turns, next ?? [], chance)),
    };
  });
}
