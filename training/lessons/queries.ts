// Lessons for the reader of questions. One reading of a case's sources serves every view of them.
import { grouped, range } from '../../src/core/lists';
import type { Asked } from '../../src/core/ports';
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

function answerQueries(exchange: Exchange, chance: Chance): Query[] {
  const [asked, { right, wrong, misses, needs }] = [askedIn(exchange, chance), exchange];
  const asks = needs?.kind !== 'nothing';
  const message: Query[] = !asks || chance(0.4) ? [{ asked, view: [], findings: { asks } }] : [];
  if (!asks) return message;
  // A false answer to the right question addresses it too.
  const [given = right] = chance(0.3) ? oneOf(wrong, chance) : [];
  const answered = (answer: string, addresses: boolean): Query => ({
    asked,
    view: [],
    answer,
    findings: { addresses },
  });
  return [
    ...message,
    ...(statesNothing(exchange) || declines(exchange) ? [] : [answered(given.text, true)]),
    ...misses.map((miss) => answered(miss, false)),
  ];
}

/** Messages and answers with no source in view. */
export const answerLessons = (exchanges: Exchange[], chance: Chance): Lesson[] =>
  [...grouped(exchanges, ({ group }) => group).values()].map((turns) => ({
    sources: [],
    replies: [],
    queries: turns.flatMap((turn) => answerQueries(turn, chance)),
  }));
