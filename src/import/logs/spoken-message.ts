// A message of the user, the assistant or the system, put together from its parts.
import type { Turn } from '../../core/conversation';
import { unique } from '../../core/lists';
import type { Fields } from '../table';
import { callsOf, type LoggedCall } from './calls';
import { withoutCalls, withoutPassages } from './inline';
import { listedDocuments } from './listed-documents';
import { addSources, UNQUOTED, type Message } from './message';
import type { Part } from './parts';
import type { Passage } from './passages';
import { SEALED_HITS } from './results';
import { pick, pickItems, pickText } from './values';

export const CALLS =
  'tool_calls tools_called tool_invocations function_call additional_kwargs.tool_calls additional_kwargs.function_call';
export const PASSAGES =
  'retrieval_context retrieved_contexts contexts context.citations context documents passages sources';
const PICTURE = /^image$|\.(?:png|jpe?g|gif|webp|heic)$/i;

function textOf(parts: Part[], areCited: boolean): string {
  const runs = [''];
  for (const part of parts) {
    // Citations cut one sentence into several parts.
    if (part.kind === 'text' && areCited) runs[runs.length - 1] += part.text;
    else runs.push(part.kind === 'text' ? part.text : '');
  }
  return runs
    .map((run) => run.trim())
    .filter(Boolean)
    .join('\n\n');
}

/** Of an encrypted search, the log holds only what the answer quotes. A long quotation is cut, and ends in dots. */
function unseal(calls: LoggedCall[], citations: unknown[]): void {
  const quoted = citations.flatMap((one): Passage[] => {
    const text = pickText(one, 'cited_text');
    return text ? [{ text, id: pickText(one, 'url') }] : [];
  });
  const areWhole = quoted.length > 0 && !quoted.some(({ text }) => /(?:\.\.\.|…)$/.test(text));
  for (const call of calls.filter(({ sealed }) => sealed)) {
    call.passages = quoted.filter(({ id = '' }) => call.sealed?.includes(id));
    call.result = unique(call.passages.map(({ text }) => text)).join('\n');
    if (areWhole) call.unread = call.unread?.filter((name) => name !== SEALED_HITS);
  }
}

/** Files that stand beside the parts. Some exports hold their text. */
function attachmentsOf(message: Fields): Part[] {
  // Of the files that a chat lists, the documents are in its attachments or its sources as well.
  const pictures = pickItems(message, 'files').filter((file) =>
    PICTURE.test(pickText(file, 'file_name name type') ?? ''),
  );
  const attached = pickItems(message, 'attachments experimental_attachments metadata.attachments images');
  return [...attached, ...pictures].map((file): Part => {
    const text = pickText(file, 'extracted_content text');
    return text
      ? { kind: 'passage', passage: { text, id: pickText(file, 'file_name name') } }
      : { kind: 'media', name: 'attachment' };
  });
}

/** `pieces` are the parts as they were written. `own` are the calls among them, with any results. */
export function spokenMessage(
  message: Fields,
  role: Turn['role'],
  { pieces, parts: given, own }: { pieces: unknown[]; parts: Part[]; own: LoggedCall[] },
): Message {
  const parts = [...given, ...attachmentsOf(message)];
  const citations = pieces.flatMap((piece) => (typeof piece === 'string' ? [] : pickItems(piece, 'citations')));
  const written = (textOf(parts, citations.length > 0) || (pickText(message, 'refusal') ?? '')).replace(/\r\n?/g, '\n');
  const inline: { text?: string; passages?: string[]; calls?: LoggedCall[] } =
    role === 'user' ? withoutPassages(written) : role === 'assistant' ? withoutCalls(written) : {};
  unseal(own, citations);
  const listed = callsOf(pick(message, CALLS)) ?? [];
  const expected = callsOf(pick(message, 'expected_tools reference_tool_calls'));
  const spoken: Message = {
    role,
    text: inline.text ?? written,
    calls: listed.length ? listed : [...own, ...(inline.calls ?? [])],
    cells: expected && { reference_tool_calls: expected },
  };

  const documents = [
    ...parts.flatMap((part) => (part.kind === 'passage' ? [part.passage] : [])),
    ...(inline.passages ?? []).map((text) => ({ text })),
  ];
  addSources(spoken, pick(message, PASSAGES));
  if (documents.length && !spoken.passages?.length) spoken.passages = documents;
  if (role === 'assistant' && !spoken.passages) {
    const beside = listedDocuments(message);
    addSources(spoken, beside.documents);
    if (beside.otherKeys.length) spoken.leftOut = beside.otherKeys;
  }
  const cites = [message, ...pieces].some(
    (one) =>
      typeof one !== 'string' && pick(one, 'annotations.0.type citations.0 grounding_metadata.grounding_chunks.0'),
  );
  if (role === 'assistant' && (cites || parts.some(({ kind }) => kind === 'pointer'))) spoken.pointsTo = UNQUOTED;
  for (const part of parts) {
    if (part.kind !== 'media' && part.kind !== 'unknown') continue;
    (spoken.leftOut ??= []).push(part.name);
    // A picture that the assistant made is no source. What is not understood may be one.
    if (role !== 'assistant' || (part.kind === 'unknown' && part.holdsProse)) (spoken.unread ??= []).push(part.name);
  }
  return spoken;
}
