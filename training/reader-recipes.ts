// What the logistic models on top of the reader of questions learn from. Fitting and the benchmark share these.
import type { Logistic, Signals } from '../src/checking/logistic';
import { sightAnswer, sightMessage, sightSearch } from '../src/checking/reader';
import { at, inTurn } from '../src/core/lists';
import { FINDINGS, type Asked, type CheckerName, type Entailer, type Finding } from '../src/core/ports';
import { exchangesIn, type Exchange } from './cases';
import { settledNeeds, strayAnswers } from './lessons/queries';
import { balanced, fitLogistic, type Signs } from './logistic-fit';

export interface Sighted {
  set: Finding;
  group: string;
  good: boolean;
  /** The question, and what it was set beside. */
  texts: [question: string, other: string];
  parts: { signals: Signals }[];
}

const SIGNS: Record<Finding, Signs> = {
  suffices: { suffices: 1, helps: 1, bestAlone: 1 },
  helps: { helps: 1, suffices: 1 },
  asks: { asks: 1 },
  addresses: { addresses: 1 },
};
/** Most messages ask and most answers address, and to deny either of a good row does more harm than to miss a bad one. */
const GOOD_WEIGHT: Record<Finding, number> = { suffices: 1, helps: 1, asks: 4, addresses: 4 };

/** The exchanges that say what their question needs, in the languages that a checker is for. */
export const readerExchanges = (folder: 'check' | 'held', name: CheckerName): Exchange[] =>
  exchangesIn(folder).filter(({ needs, language }) => needs && (language !== 'en') === (name === 'multilingual'));

/** Two searches in five lose what the question needs. The others lose an idle passage, so that the count tells nothing. */
async function sightedSearches(exchange: Exchange, asked: Asked, turn: number, entailer: Entailer) {
  const [needs, { contexts }] = [settledNeeds(exchange), exchange];
  if (!needs || needs.kind === 'nothing') return [];
  const isNeeded = (source: number): boolean => needs.sources.includes(source);
  const lacks = needs.kind !== 'more' && turn % 5 < 2;
  const dropped = needs.kind === 'all' ? needs.sources.slice(0, 1) : needs.sources;
  const idle = contexts.findIndex((_, source) => !isNeeded(source));
  const kept = [...contexts.keys()].filter((source) => (lacks ? !dropped.includes(source) : source !== idle));
  const texts = kept.map((source) => at(contexts, source));
  const { together, passages } = await sightSearch(asked, texts, entailer);
  return [
    ['suffices', !lacks && needs.kind !== 'more', texts.join('\n'), together] as const,
    ...kept.map((source, place) => ['helps', isNeeded(source), at(texts, place), passages[place]?.signals] as const),
  ];
}

/** The answer, the replies that were written to miss, and the answer to another question of the case. */
async function sightedAnswers(exchange: Exchange, neighbours: Exchange[], asked: Asked, entailer: Entailer) {
  const { needs, right, misses } = exchange;
  if (needs?.kind !== 'some' && needs?.kind !== 'all') return [];
  const answers = [right.text, ...misses, ...strayAnswers(exchange, neighbours).slice(-1)];
  return inTurn(answers, async (answer) => {
    const sighting = await sightAnswer(asked, answer, entailer);
    return ['addresses', answer === right.text, answer, sighting?.signals] as const;
  });
}

export async function sighted(exchanges: Exchange[], entailer: Entailer): Promise<Sighted[]> {
  const found = await inTurn([...exchanges.entries()], async ([turn, exchange]) => {
    const { question, earlier, follows, needs, group } = exchange;
    const neighbours = exchanges.filter((other) => other.group === group);
    const asked = follows ? { question, earlier } : { question };
    return [
      ['asks', needs?.kind !== 'nothing', '', await sightMessage(asked, entailer)] as const,
      ...(await sightedSearches(exchange, asked, turn, entailer)),
      ...(await sightedAnswers(exchange, neighbours, asked, entailer)),
    ].flatMap(([set, good, other, signals]): Sighted[] =>
      signals ? [{ set, group, good, texts: [question, other], parts: [{ signals }] }] : [],
    );
  });
  return found.flat();
}

function fitFinding(rows: Sighted[], finding: Finding): Logistic {
  const own = rows.filter(({ set }) => set === finding);
  return fitLogistic(balanced(own, {}, GOOD_WEIGHT[finding]), SIGNS[finding], 0.01);
}

export const fitReader = (rows: Sighted[]): Record<string, Logistic> =>
  Object.fromEntries(FINDINGS.map((finding) => [finding, fitFinding(rows, finding)]));
