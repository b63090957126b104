// The typed blocks in which providers hand a model text, documents and media, in a message or in a tool's result.
import { isRecord } from '../table';
import type { Passage } from './passages';
import { pick, pickItems, pickText } from './values';

export type Block =
  | { kind: 'text'; text: string }
  | { kind: 'passage'; passage: Passage }
  /** A search hit whose text only the provider can read. */
  | { kind: 'sealed'; address: string }
  | { kind: 'media'; name: string };

const TEXT = /^(?:(?:input|output|plain)[-_])?text$|^(?:refusal|user-prompt|markdown|paragraph|logs)$/;
const DOCUMENT = /^(?:document|search_result|text_result|tether_quote|sonic_webpage|knowledge|text-plain)$/;
const MEDIA = /image|audio|video|screenshot|^(?:input_)?file(?:$|[-_])|^(?:blob|uri|media|binary|container_upload)$/;
const UNTYPED_MEDIA = 'inline_data file_data image video audio document';
const MEDIA_TYPE = 'mime_type media_type source.media_type inline_data.mime_type file_data.mime_type';

/** A type is named in notes, so it is kept short. */
export const typeOf = (part: unknown): string =>
  (pickText(part, 'type part_kind content_type block_type') ?? '').slice(0, 40).toLowerCase();

function mediaName(block: unknown, type: string): string {
  const about = `${pickText(block, 'modality')} ${pickText(block, MEDIA_TYPE)} ${type}`;
  return /image|audio|video/.exec(about)?.[0] ?? (type.includes('screenshot') ? 'image' : 'file');
}

function textOfDocument(block: unknown): string | undefined {
  if (pickText(block, 'source.type') === 'text') return pickText(block, 'source.data');
  const pieces = pickItems(block, 'content source.content').flatMap((piece) => pickText(piece, 'text') ?? []);
  return pieces.join('\n') || pickText(block, 'text snippet content source.content');
}

/** Nothing, if it is no block that holds content. */
export function blockOf(block: unknown): Block | undefined {
  if (!isRecord(block)) return undefined;
  const type = typeOf(block);
  if (TEXT.test(type) || (!type && typeof block.text === 'string')) {
    const text = pickText(block, 'text text.value content value refusal logs') ?? '';
    // Cited stretches of one sentence are joined as they stand.
    return { kind: 'text', text: typeof block.text === 'string' ? block.text : text };
  }
  const address = pickText(block, 'source url title');
  if (type === 'web_search_result') return { kind: 'sealed', address: address ?? '' };
  if (type === 'web_fetch_result') return blockOf({ ...Object(pick(block, 'content')), url: address });
  if (DOCUMENT.test(type)) {
    const text = textOfDocument(block);
    return text ? { kind: 'passage', passage: { text, id: address } } : { kind: 'media', name: 'file' };
  }
  if (MEDIA.test(type)) return { kind: 'media', name: mediaName(block, type) };
  const key = type ? undefined : UNTYPED_MEDIA.split(' ').find((one) => isRecord(pick(block, one)));
  return key === undefined ? undefined : { kind: 'media', name: mediaName(block, key) };
}
