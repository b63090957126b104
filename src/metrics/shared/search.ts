// What a row's search found, as against what its other tools gave, and whether that was enough.
import type { ToolCall } from '../../core/conversation';
import { Skip } from '../../core/errors';
import type { Evidence } from '../../core/evidence';
import { at } from '../../core/lists';
import type { Ports } from '../../core/ports';
import type { Sample, SampleWith } from '../../core/sample';
import { earlierCalls, searchesDocuments } from '../conversation/calls';
import { askedOf, messagesOf } from './earlier-sentences';
import { placeIn, retrieved } from './sources';

/** A passage, and its place among the row's `contexts`. */
export interface Hit {
  index: number;
  text: string;
}

const isOtherTool = (call: ToolCall): boolean => !searchesDocuments(call);

/** A log lists every tool's result among the passages, though a booking or a look-up is no search. */
function hitsOf(sample: Sample): Hit[] {
  const calls = [...earlierCalls(sample), ...(sample.tool_calls ?? [])];
  const results = new Set(calls.filter(isOtherTool).map(({ result }) => result));
  return (sample.contexts ?? []).flatMap((text, index) => (results.has(text) ? [] : { index, text }));
}

const ownHitsOf = (sample: Sample): Hit[] =>
  hitsOf(sample).filter(({ index }) => index < (sample.contexts?.length ?? 0) - (sample.position?.carried ?? 0));

/** Whether the answer rests on tools alone. */
export function restsOnTools(sample: Sample): boolean {
  const { tool_calls: calls = [], contexts = [] } = sample;
  if (calls.length) return calls.every(isOtherTool) && !ownHitsOf(sample).length;
  return contexts.length > 0 && !hitsOf(sample).length;
}

/** In a logged conversation a turn need not search. Elsewhere an empty list is a search that found nothing. */
export function skipUnlessSearched(sample: Sample, hits = hitsOf(sample)): void {
  if (restsOnTools(sample))
    throw new Skip('nothing_to_check', 'This turn rests on its tools’ results, and made no search.');
  const isLogged = sample.conversation !== undefined && sample.position?.carried !== undefined;
  if (isLogged && !hits.length && !sample.tool_calls?.length)
    throw new Skip('nothing_to_check', 'This turn retrieved nothing.');
}

/** The passages that were retrieved for this turn. Those carried over from earlier turns say nothing of its retrieval. */
export function retrievedNow(sample: Sample): Hit[] {
  const hits = ownHitsOf(sample);
  skipUnlessSearched(sample, hits);
  return hits;
}

/** A run with no checker cannot tell. */
export async function skipSmallTalk(sample: SampleWith<'question'>, { reader, checkerName }: Ports): Promise<void> {
  if (checkerName && (await reader.asks(askedOf(sample))) < 0.5)
    throw new Skip('nothing_to_check', 'This message is small talk, and asks for nothing.');
}

export interface Sufficiency {
  /** That the sources hold all that was asked. */
  probability: number;
  evidence: Evidence[];
}

/** Sets the question beside all that the assistant had to go by, with no answer in view. */
export async function sufficiencyOf(sample: SampleWith<'question'>, { reader }: Ports): Promise<Sufficiency> {
  const sources = [...retrieved(sample), ...messagesOf(sample, 'system')];
  const { suffices, passages } = await reader.search(
    askedOf(sample),
    sources.map(({ text }) => text),
  );
  const evidence = passages.flatMap(({ helps, best: span }, index): Evidence[] => {
    const [{ at: place }, useful] = [at(sources, index), helps >= 0.5];
    const best = span && placeIn(sources, { ...span, index });
    if (place.field === 'contexts')
      return [{ kind: 'passage', index: place.index, grade: helps, useful, ...(best && { best }) }];
    return useful && best ? [{ kind: 'step', sound: true, text: 'This bears on the question.', at: [best] }] : [];
  });
  return { probability: suffices, evidence };
}
