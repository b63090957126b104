import type { Span } from '../core/evidence';
import { at } from '../core/lists';
import type { Claim, Role, Sorter, Statements } from '../core/ports';
import { tidied } from '../text/structure/plain';
import { answerSegments, inFull, type Segment } from '../text/structure/segments';
import { cutToSize } from '../text/structure/segment-size';
import { lastTokens } from '../text/token-budget';
import { words } from '../text/wording/words';
import { sameValue, valuesIn, type Value } from '../values/read';
import { confirmsGuess } from './guesses';

const CLAIM_TOKENS = 110;
const BEFORE_TOKENS = 40;
const ASKED_TOKENS = 40;
/** An opening of so few words, such as "Yes." or "In 1816.", says nothing without its question. */
const BARE_WORDS = 3;
const ADDRESS = /^https?:\/\/\S+$/;
const PHONE_NUMBER = /^[+(]?(?:\d[ ()-]{0,2}){7,}$/;

export const isBare = (text: string): boolean => words(text).length <= BARE_WORDS;

export const afterQuestion = (question: string, reply: string): string =>
  `${lastTokens(tidied(question), ASKED_TOKENS)} — ${reply}`;

export const segmentsToCheck = (text: string): Segment[] =>
  answerSegments(text).flatMap((segment) => cutToSize(text, segment, CLAIM_TOKENS));

/** What a sorter reads: an item is a question or a source's title by its lead-in, but not by its heading. */
export const wordingToSort = ({ lead, own }: Segment): string => inFull({ lead, own });

const spanOf = ({ start, end }: Span): Span => ({ start, end });

/** Makes claims of the segments whose role is to claim. A heading or lead-in that a claim repeats is checked there. */
export function statementsFrom(segments: readonly Segment[], roles: readonly Role[], question?: string): Statements {
  const withRole = (role: Role): Segment[] => segments.filter((_, index) => roles[index] === role);
  const repeated = new Set(withRole('claim').flatMap(({ borrowed = [] }) => borrowed.map(({ start }) => start)));
  const standsAlone = ({ introduces, start }: Segment): boolean => !introduces || !repeated.has(start);
  const claiming = withRole('claim').filter(standsAlone);
  const claims = claiming.map((segment, index): Claim => {
    const { own, lead, heading, borrowed } = segment;
    const earlier = lead ? [] : claiming.slice(Math.max(0, index - 2), index).filter((one) => one.heading === heading);
    const leansOnQuestion = question && index === 0 && !lead && isBare(own);
    return {
      ...spanOf(segment),
      own,
      text: leansOnQuestion ? afterQuestion(question, inFull(segment)) : inFull(segment),
      borrowed,
      before: lastTokens(earlier.map(wordingToSort).join(' '), BEFORE_TOKENS) || undefined,
    };
  });
  const refusals = withRole('refusal').map(spanOf);
  const factless = withRole('no_fact').filter(standsAlone).map(spanOf);
  return { claims, factless, refusals, declined: refusals.length > 0 && claims.length === 0 };
}

/** Whether a sentence holds an amount or a phone number that the user did not give. However polite, it can then be wrong. */
function givesFigure(sentence: string, question = ''): boolean {
  const isSpecific = ({ text, unit }: Value): boolean => (unit ? /\d/.test(text) : PHONE_NUMBER.test(text));
  const asked = valuesIn(question);
  return valuesIn(sentence.replace(/\S*[/@]\S*/g, '')).some(
    (value) => isSpecific(value) && !asked.some((given) => sameValue(given, value)),
  );
}

/** The statements of a text whose segments a model has sorted. Code overrules it where a figure is at stake. */
export function settledStatements(text: string, segments: Segment[], sorted: Role[], question?: string): Statements {
  const roles = sorted.map((role, index) =>
    role === 'no_fact' && [givesFigure, confirmsGuess].some((test) => test(at(segments, index).own, question))
      ? 'claim'
      : role,
  );
  // An address on its own belongs to what it stands under, such as a list of sources.
  for (const [index, { own }] of segments.entries())
    if (roles[index - 1] === 'no_fact' && segments[index]?.borrowed?.length && ADDRESS.test(own))
      roles[index] = 'no_fact';
  // With no question to go by, a lone "Paris" or "The host was kind." can look like manners, but it is all that the text says.
  const isAllItSays = !question && roles.join() === 'no_fact' && !/[!?！？]\s*$/.test(text);
  return statementsFrom(segments, isAllItSays ? ['claim'] : roles, question);
}

/** Sorts the sentences of an answer or a reference into claims and the rest. */
export async function statements(text: string, question: string | undefined, sorter: Sorter): Promise<Statements> {
  const segments = segmentsToCheck(text);
  const sorted = segments.length ? await sorter.sort(segments.map(wordingToSort), question) : [];
  return settledStatements(text, segments, sorted, question);
}
