// What a text is checked against, and the way back from a span in it to its place in the row.
import type { ToolCall } from '../../core/conversation';
import { Skip } from '../../core/errors';
import type { Place, TextField } from '../../core/evidence';
import { at } from '../../core/lists';
import type { SourceSpan } from '../../core/ports';
import type { Sample, SampleWith } from '../../core/sample';
import { spansOutside } from '../../text/structure/outside';
import { toolResultText } from '../../text/structure/tool-results';
import { messagesOf, ownCaseOf, type Said } from './earlier-sentences';

/** One text of a sample, and where it stands. */
export interface Text {
  field: TextField;
  index: number;
  text: string;
}

/** `text` ends with what is written at `at`. Before that, it may name the call that it is the result of. */
export type Source = Said;

export const asSource = ({ field, index, text }: Text): Source => ({
  text,
  at: { field, index, start: 0, end: text.length },
});

export const sourcesIn = (field: TextField, texts: readonly string[]): Source[] =>
  texts.map((text, index) => asSource({ field, index, text }));

export const contextsOf = ({ contexts }: SampleWith<'contexts'>): Source[] => sourcesIn('contexts', contexts);

export function placeIn(sources: readonly Source[], { index, start, end }: SourceSpan): Place {
  const { text, at: place } = at(sources, index);
  const offset = (within: number): number => Math.max(place.start, place.end - text.length + within);
  return { ...place, start: offset(start), end: Math.max(offset(end), Math.min(place.end, place.start + 1)) };
}

/** The passages, each tool result with its call, and the results that are not among the passages. */
export function retrieved({ contexts = [], tool_calls: own = [], history = [] }: Sample): Source[] {
  const calls = [...own, ...history.flatMap(({ tool_calls = [] }) => tool_calls).reverse()];
  const callOf = (text: string): ToolCall | undefined => calls.find(({ result }) => result === text);
  const passages = sourcesIn('contexts', contexts).map((source) => {
    const call = callOf(source.text);
    return call ? { ...source, text: toolResultText(call) } : source;
  });
  const results = own.flatMap((call, index): Source[] => {
    const { result } = call;
    const isPassage = result !== undefined && contexts.includes(result) && callOf(result) === call;
    if (result === undefined || isPassage || call.sifted) return [];
    // Two calls can give one result, which the passages then hold once.
    const twin = contexts.indexOf(result);
    const place = twin < 0 ? ({ field: 'tool_calls', index } as const) : ({ field: 'contexts', index: twin } as const);
    return [{ text: toolResultText(call), at: { ...place, start: 0, end: result.length } }];
  });
  return [...passages, ...results];
}

/** The system prompt, less the passages that were pasted into it, so that none is a source twice. */
const instructionsOf = (sample: Sample): Source[] =>
  messagesOf(sample, 'system').flatMap(({ text, at: place }) =>
    spansOutside(text, sample.contexts ?? []).map((span) => ({
      text: text.slice(span.start, span.end),
      at: { ...place, ...span },
    })),
  );

/** In a conversation, the system prompt and what users say of their own case count too. The assistant's own words never do. */
export function groundsOf(sample: Sample): Source[] {
  const found = retrieved(sample);
  if (!sample.contexts && !found.length)
    throw new Skip('missing_field', 'This row has no retrieved passages, and its tool calls have no results.');
  return [...found, ...instructionsOf(sample), ...ownCaseOf(sample)];
}

/** What a metric needs besides the answer, to check it against `groundsOf`. */
export const PASSAGES_OR_CALLS = [['contexts'], ['tool_calls']] as const;
