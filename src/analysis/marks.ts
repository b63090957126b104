import {
  evidenceOf,
  isSupported,
  overlaps,
  type ClaimEvidence,
  type Evidence,
  type Place,
  type Span,
  type TextField,
} from '../core/evidence';
import { best, unique } from '../core/lists';
import { layOut, type Block, type Look, type Run } from '../text/structure/layout';

export type Accent = 'lit' | 'absent' | 'hedge' | 'absolute' | 'refusal' | 'no_fact' | 'found' | 'conflict';

export interface Stretch {
  /** The weakest of the claims that were drawn from this stretch, if any was. */
  claim?: ClaimEvidence;
  pieces: { text: string; accents: Accent[]; looks: Look[] }[];
}

export const isSamePlace = (a: Place, b: Place | undefined): boolean =>
  a.field === b?.field && a.index === b.index && a.start === b.start;

export const weakest = (claims: readonly ClaimEvidence[]): ClaimEvidence | undefined =>
  claims.length ? best(claims, ({ probability }) => -probability) : undefined;

export const toneOf = ({ verdict, tag }: ClaimEvidence): 'good' | 'warn' | 'bad' =>
  verdict === 'contradicted'
    ? 'bad'
    : isSupported(verdict) && !tag?.endsWith('noise') && tag !== 'least_sure'
      ? 'good'
      : 'warn';

function accentsOf(entry: Evidence, chosen: ClaimEvidence | undefined, hasClaims: boolean): [Place, Accent][] {
  switch (entry.kind) {
    case 'claim': {
      const absent = isSupported(entry.verdict)
        ? []
        : entry.absent.map((span): [Place, Accent] => [{ ...entry.at, ...span }, 'absent']);
      return [...absent, ...(entry === chosen ? entry.sources.map((place): [Place, Accent] => [place, 'lit']) : [])];
    }
    case 'passage':
      return entry.best && entry.useful && !hasClaims ? [[entry.best, 'lit']] : [];
    case 'entity':
      return entry.found
        ? [
            [entry.at, 'found'],
            [entry.found, 'lit'],
          ]
        : [[entry.at, 'conflict']];
    case 'citation':
      return [[entry.at, entry.supported ? 'found' : 'conflict']];
    case 'marker':
      return [[entry.at, entry.type]];
    case 'conflict':
      return entry.at.map((place) => [place, 'conflict']);
    case 'step':
      return entry.at.map((place) => [place, entry.sound ? 'found' : 'conflict']);
    default:
      return [];
  }
}

/** The spans between every edge that lies within `whole`. */
function cut(whole: Span, spans: readonly Span[]): Span[] {
  const inside = spans
    .flatMap(({ start, end }) => [start, end])
    .filter((edge) => edge > whole.start && edge < whole.end);
  const starts = unique([whole.start, ...inside]).sort((a, b) => a - b);
  return starts.map((start, index) => ({ start, end: starts[index + 1] ?? whole.end }));
}

const covers = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.end <= outer.end;

/** One of a sample's texts as it is drawn, cut up by the evidence that points into it. */
export function marked(
  text: string,
  field: TextField = 'answer',
  index = 0,
  evidence: readonly Evidence[] = [],
  chosen?: ClaimEvidence,
): Block<Stretch[]>[] {
  const isHere = (place: Place): boolean => place.field === field && place.index === index;
  const all = evidenceOf(evidence, 'claim');
  const claims = all.filter(({ at }) => isHere(at));
  const accents = evidence
    .flatMap((entry) => accentsOf(entry, chosen, all.length > 0))
    .filter(([place]) => isHere(place));
  const edges = [...claims.map(({ at }) => at), ...accents.map(([place]) => place)];

  /** A run with escapes reads otherwise than it is written, so each of its parts is read again. */
  function partOf(run: Run, part: Span): string {
    if (covers(part, run)) return run.text;
    const written = text.slice(part.start, part.end);
    return run.text.length === run.end - run.start ? written : written.replace(/\\(?=[^\w\s])|(?<=\n)[ >]+/g, '');
  }

  return layOut(text, (runs) => {
    const line: Stretch[] = [];
    for (const run of runs)
      for (const part of cut(run, edges)) {
        const claim = weakest(claims.filter(({ at }) => overlaps(at, part)));
        const own = accents.flatMap(([place, accent]) => (covers(place, part) ? [accent] : []));
        if (!line.length || line.at(-1)?.claim !== claim) line.push({ claim, pieces: [] });
        line.at(-1)?.pieces.push({ text: partOf(run, part), accents: unique(own), looks: run.looks });
      }
    return line;
  });
}
