import type { Sample } from '../core/sample';
import { withoutReasoning } from './structure/reasoning';

/** Whether anything is left of a reply without its reasoning, white space and invisible characters. */
export const hasFinalText = (reply = ''): boolean =>
  /[^\s\p{Default_Ignorable_Code_Point}]/u.test(withoutReasoning(reply));

/** A turn may be only a tool call, if that is what the row tests or the call is still open. */
const isCall = ({ tool_calls = [], reference_tool_calls }: Sample): boolean =>
  tool_calls.length > 0 && (reference_tool_calls !== undefined || tool_calls.at(-1)?.result === undefined);

export const lacksAnswer = (sample: Sample): boolean => !hasFinalText(sample.answer) && !isCall(sample);
