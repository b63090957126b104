// What some prompts and models write into a message's text: pasted passages, and calls between tags.
import { callOf, type LoggedCall } from './calls';
import { withoutCards } from './cards';
import { unpacked } from './values';

const TAGGED_PASSAGES = /<(context|documents?|sources?|passages?)>([^]*?)<\/\1>/gi;
const CLOSES_PASSAGES = /<\/(?:context|document|source|passage)/i;
const OPENS_PASSAGES = /^[#* ]{0,6}(?:context|documents?|sources?|passages?)[* ]{0,3}:\**/im;
const OPENS_QUESTION = /\n[#* ]{0,6}(?:question|query)[* ]{0,3}:\**/gi;

/** A user's message that a RAG prompt has filled, as its question and its passages. */
export function withoutPassages(text: string): { text: string; passages?: string[] } {
  const tagged = CLOSES_PASSAGES.test(text) ? [...text.matchAll(TAGGED_PASSAGES)] : [];
  const rest = tagged.length ? text.replace(TAGGED_PASSAGES, '\n') : text;
  const [opening, asking] = [OPENS_PASSAGES.exec(rest), [...rest.matchAll(OPENS_QUESTION)].at(-1)];
  const labelled =
    opening && asking && opening.index < asking.index
      ? [rest.slice(opening.index + opening[0].length, asking.index)]
      : [];
  const passages = [...tagged.map(([, , passage = '']) => passage), ...labelled]
    .map((one) => one.trim())
    .filter(Boolean);
  const question = (asking ? rest.slice(asking.index + asking[0].length) : rest)
    .replace(/\n\W*(?:helpful )?answer\W*$/i, '')
    .trim();
  return passages.length && question ? { text: question, passages } : { text };
}

/** Whether a prompt has a place for passages, by its tags or its label. */
export const marksPassages = (text: string): boolean => CLOSES_PASSAGES.test(text) || OPENS_PASSAGES.test(text);

export function withoutCalls(whole: string): { text: string; calls: LoggedCall[] } {
  const { text, calls } = withoutCards(whole);
  const rest = !text.includes('</tool_call>')
    ? text
    : text.replace(/<tool_call>([^]*?)<\/tool_call>/g, (tagged, written: string) => {
        const call = callOf(unpacked(written.trim()));
        return call && calls.push(call) ? '' : tagged;
      });
  return { text: rest.trim(), calls };
}
