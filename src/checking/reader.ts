// Does a message ask for something, do the passages hold it, and does the answer give it?
import type { Span } from '../core/evidence';
import { argmax, at, sum } from '../core/lists';
import { round } from '../core/numbers';
import {
  FINDINGS,
  type Asked,
  type CheckerName,
  type Entailer,
  type Finding,
  type Reader,
  type SentenceReading,
} from '../core/ports';
import { inFull } from '../text/structure/segments';
import { predict, type Signals } from './logistic';
import fitted from './parameters.json';
import { answerPage, searchPage } from './question-pages';
import { SourceIndex } from './source-index';
import { segmentsToCheck } from './statements';
import { backingLines } from './support';

/** All that the network says of one thing, before anything fitted is applied. */
interface Sighting {
  signals: Signals;
  best?: Span;
}

const oddsOf = ({ findings }: SentenceReading, finding: Finding): number => at(findings, FINDINGS.indexOf(finding));

/** The question beside each passage alone, and beside all of them. An empty passage is not read. */
export async function sightSearch(asked: Asked, passages: string[], entailer: Entailer) {
  const indexes = passages.map((passage) => new SourceIndex([passage]));
  const read = indexes.filter(({ sentences }) => sentences.length);
  if (!read.length) return { passages: indexes.map(() => undefined) };
  const views = [...read, new SourceIndex(passages)];
  const readings = (await entailer.read(views.map((index) => searchPage(asked, index)))).flat();
  const sighted = (index: SourceIndex): Sighting => {
    const reading = at(readings, views.indexOf(index));
    const [line] = backingLines({ backing: reading.backing, text: asked.question }, index);
    const signals = { suffices: oddsOf(reading, 'suffices'), helps: oddsOf(reading, 'helps') };
    return { signals, best: line && { start: line.start, end: line.end } };
  };
  const bestAlone = Math.max(...read.map((index) => sighted(index).signals.suffices ?? 0));
  return {
    together: { ...sighted(at(views, views.length - 1)).signals, bestAlone },
    passages: indexes.map((index) => (read.includes(index) ? sighted(index) : undefined)),
  };
}

export async function sightMessage(asked: Asked, entailer: Entailer): Promise<Signals> {
  const readings = await entailer.read([searchPage(asked, new SourceIndex([]))]);
  return { asks: oddsOf(at(readings.flat(), 0), 'asks') };
}

/** One sentence that addresses the question is enough. training/losses.py pools in the same way. */
export async function sightAnswer(asked: Asked, answer: string, entailer: Entailer): Promise<Sighting | undefined> {
  const segments = segmentsToCheck(answer);
  if (!segments.length) return undefined;
  const readings = await entailer.read([answerPage(asked, segments.map(inFull))]);
  const odds = readings.flat().map((reading) => oddsOf(reading, 'addresses'));
  const { start, end } = at(segments, argmax(odds));
  return { signals: { addresses: Math.log(sum(odds.map(Math.exp))) }, best: { start, end } };
}

export function quickReader(entailer: Entailer, name: CheckerName): Reader {
  const chance = (finding: Finding, signals: Signals | undefined): number =>
    signals ? round(predict(fitted[name].reader[finding], signals), 4) : 0;
  const asks = async (asked: Asked): Promise<number> => chance('asks', await sightMessage(asked, entailer));
  return {
    asks,
    async search(asked, texts) {
      const { together, passages } = await sightSearch(asked, texts, entailer);
      return {
        asks: await asks(asked),
        suffices: chance('suffices', together),
        passages: passages.map((one) => ({
          helps: chance('helps', one?.signals),
          answers: chance('suffices', one && { ...one.signals, bestAlone: one.signals.suffices ?? 0 }),
          best: one?.best,
        })),
      };
    },
    async addresses(asked, answer) {
      const sighting = await sightAnswer(asked, answer, entailer);
      return { probability: chance('addresses', sighting?.signals), best: sighting?.best };
    },
  };
}
