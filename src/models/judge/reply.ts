import { CellFailure } from '../../core/errors';
import type { OutputShape } from '../../core/ports';
import { LIST_MARK } from '../../text/structure/sentences';
import { roleByWords } from '../../text/classifiers/word-sorter';

const CONTROL_TOKEN =
  /<(?=[|｜]|\/?(?:s|bos|eos|unk|pad|think|tool_\w+|\w+_of_\w+)>)|\[(?=\/?(?:INST|SYSTEM_PROMPT|TOOL_\w+)\])/g;

/** Parts anything that a tokenizer would take for a control token, so that it is read as plain characters. */
export const defused = (text: string): string => text.replace(CONTROL_TOKEN, '$& ');

/** EBNF for a reply: so many lines, with no run of white space and no tag at the start. Length is bounded in tokens. */
export function grammarFor(shape: OutputShape): string | undefined {
  if (shape.kind === 'raw') return undefined;
  const [min, max] = shape.kind === 'lines' ? [shape.min, shape.max] : [1, 1];
  const more = max > 1 ? ` ("\\n" line){${min - 1},${max - 1}}` : '';
  return [`root ::= line${more}`, String.raw`line ::= [^ \n\r\t<] ([^ \n\r\t] | " " [^ \n\r\t])*`].join('\n');
}

/** A reply in the shape that was asked for. Not every server obeys a grammar, so this takes nothing on trust. */
export function readReply(reply: string, wasCut: boolean, shape: OutputShape): string[] {
  const fail = (fault: string): never => {
    throw new CellFailure('bad_reply', `The judge ${fault}.`);
  };
  const text = reply.replace(/^\s*<think>\s*<\/think>/, '').trim();
  if (text.startsWith('<think>')) fail('began to think aloud, where it should have answered');
  if (!text) fail('wrote nothing');
  if (shape.kind !== 'lines') return [wasCut && shape.kind === 'text' ? `${text}…` : text];
  if (wasCut) fail(`ran on past ${shape.maxTokens} tokens`);
  const lines = text
    .split('\n')
    .map((line) => line.replace(LIST_MARK, '').trim())
    .filter((line) => line && !line.endsWith(':'));
  if (lines.length === 1 && lines.some((line) => roleByWords(line) === 'refusal')) fail('declined the task');
  if (lines.length < shape.min || lines.length > shape.max)
    fail(`wrote ${lines.length} lines, where ${shape.min} to ${shape.max} were asked for`);
  return lines;
}
