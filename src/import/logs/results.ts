// What a tool gave back, under the wrappers that frameworks put around it.
import { asText } from '../../core/conversation';
import { isBlank, isRecord } from '../table';
import { blockOf, typeOf, type Block } from './blocks';
import type { Passage } from './passages';
import { filled, othersIn, pick, pickNumber, pickText, unpacked } from './values';

export interface Outcome {
  /** A structured result stays JSON, which the checker reads as records. */
  result?: string;
  failed?: boolean;
  /** What stands for the result among a row's passages, where that is not the result itself. */
  passages?: Passage[];
  /** The kinds of thing in it that cannot be read. */
  unread?: string[];
  /** The addresses of search hits whose text is encrypted. */
  sealed?: string[];
}

export const SEALED_HITS = 'encrypted search results';
const BLOCK_PAYLOAD = `source.type image_url file_data asset_pointer modality encrypted_content content.0.text content.source
  image.source`;
const PROVIDERS_TYPE = /^(?:input_|computer_|text_result|tether_|sonic_)|-(?:url|id|data)$/;

/** A tool's own records may have a type such as "file" too, but they do not carry their content as a block does. */
function blockInResult(item: unknown): Block | undefined {
  const [block, type] = [blockOf(item), typeOf(item)];
  if (!block || !isRecord(item)) return undefined;
  const size = Object.keys(item).length;
  if (block.kind === 'text')
    return (type ? typeof item.text === 'string' || (size === 2 && block.text) : size === 1) ? block : undefined;
  const isEncoded = typeof item.data === 'string' && /^[\w+/=]+$/.test(item.data.slice(0, 100));
  return isEncoded || PROVIDERS_TYPE.test(type) || pick(item, BLOCK_PAYLOAD) !== undefined ? block : undefined;
}

function outcomeOfBlocks(blocks: Block[]): Outcome {
  const passages = blocks.flatMap((block): Passage[] =>
    block.kind === 'passage'
      ? [block.passage]
      : block.kind === 'text' && block.text.trim()
        ? [{ text: block.text.trim() }]
        : [],
  );
  const sealed = blocks.flatMap((block) => (block.kind === 'sealed' ? [block.address] : []));
  const unread = blocks.flatMap((block) => (block.kind === 'media' ? [block.name] : []));
  return {
    result: passages.map(({ text }) => text).join('\n'),
    ...(blocks.some(({ kind }) => kind === 'passage') && { passages }),
    ...(unread.length > 0 && { unread }),
    ...(sealed.length > 0 && { sealed, unread: [...unread, SEALED_HITS] }),
  };
}

function unwrappedOutcome(held: unknown): Outcome | undefined {
  const type = typeOf(held);
  // The AI SDK.
  if (
    /^(?:error-)?(?:text|json)$|^content$/.test(type) &&
    pick(held, 'value') !== undefined &&
    !Object.keys(othersIn(held, 'type value provider_options')).length
  )
    return filled({ ...outcomeOf(pick(held, 'value')), failed: type.startsWith('error') || undefined });
  if (type === 'execution-denied') return { result: pickText(held, 'reason') ?? type, failed: true };
  // Anthropic's own tools.
  if (type.endsWith('_result_error')) return { result: pickText(held, 'error_code') ?? type, failed: true };
  if (type.endsWith('code_execution_result')) {
    const printed = ['stdout', 'stderr'].flatMap((stream) => pickText(held, stream) ?? []);
    return filled({ result: printed.join('\n'), failed: Boolean(pickNumber(held, 'return_code')) || undefined });
  }
  // LangChain wraps a result in a message, and MCP in a list of blocks.
  const content = pick(held, 'content kwargs.content');
  const isMessage = pick(held, 'tool_call_id kwargs.tool_call_id') !== undefined;
  if (
    content !== undefined &&
    (isMessage || (!type && typeOf(pick(content, '0')) && blockInResult(pick(content, '0'))))
  )
    return filled({ ...outcomeOf(content), failed: isMarkedFailed(held) || undefined });
  return undefined;
}

export function outcomeOf(value: unknown): Outcome {
  const held = unpacked(value);
  if (isBlank(held)) return {};
  if (typeof held === 'string') return { result: held.trim() };
  const unwrapped = unwrappedOutcome(held);
  if (unwrapped) return unwrapped;
  const items: unknown[] = [held].flat();
  const blocks = items.map(blockInResult);
  if (blocks.some(Boolean))
    return outcomeOfBlocks(blocks.map((block, index) => block ?? { kind: 'text', text: asText(items[index]) }));
  return { result: typeof value === 'string' && !value.startsWith('"') ? value.trim() : asText(held) };
}

export const isMarkedFailed = (record: unknown): boolean =>
  pick(record, 'is_error') === true ||
  /^(?:error|failed|output-error|output-denied)$/i.test(pickText(record, 'status state') ?? '');
