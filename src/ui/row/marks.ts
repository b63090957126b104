import {
  evidenceOf,
  isSupported,
  type ClaimEvidence,
  type Evidence,
  type Place,
  type Span,
  type TextField,
} from '../../core/evidence';
import { best, unique } from '../../core/lists';

export type Accent = 'lit' | 'absent' | 'hedge' | 'absolute' | 'refusal' | 'found' | 'conflict';

export interface Stretch {
  /** The weakest of the claims that were drawn from this stretch, if any was. */
  claim?: ClaimEvidence;
  pieces: { text: string; accents: Accent[] }[];
}

export const isSamePlace = (a: Place, b: Place | undefined): boolean =>
  a.field === b?.field && a.index === b.index && a.start === b.start;

export const weakest = (claims: readonly ClaimEvidence[]): ClaimEvidence | undefined =>
  claims.length ? best(claims, ({ probability }) => -probability) : undefined;

export const toneOf = ({ verdict, tag }: ClaimEvidence): 'good' | 'warn' | 'bad' =>
  verdict === 'contradicted' ? 'bad' : isSupported(verdict) && !tag?.endsWith('noise') ? 'good' : 'warn';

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

/** One of a sample's texts, cut up by the evidence that points into it. The pieces join to give the text again. */
export function stretches(
  text: string,
  field: TextField,
  index: number,
  evidence: readonly Evidence[],
  chosen?: ClaimEvidence,
): Stretch[] {
  const isHere = (place: Place): boolean => place.field === field && place.index === index;
  const all = evidenceOf(evidence, 'claim');
  const claims = all.filter(({ at }) => isHere(at));
  const accents = evidence
    .flatMap((entry) => accentsOf(entry, chosen, all.length > 0))
    .filter(([place]) => isHere(place));
  return cut(
    { start: 0, end: text.length },
    claims.map(({ at }) => at),
  ).map((stretch) => ({
    claim: weakest(claims.filter(({ at }) => covers(at, stretch))),
    pieces: cut(
      stretch,
      accents.map(([place]) => place),
    ).map((piece) => ({
      text: text.slice(piece.start, piece.end),
      accents: accents.flatMap(([place, accent]) => (covers(place, piece) ? [accent] : [])),
    })),
  }));
}
