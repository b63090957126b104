const TAG = '(?:think|thinking|thought|reasoning|reflection|scratchpad|analysis)';

/** Each matches all that comes before the final answer. The chat template often writes the opening tag, so it may be missing. */
const BEFORE_THE_ANSWER = [
  new RegExp(String.raw`^\s*(?:<(${TAG})>[^]*?</\1>\s*)+`, 'i'),
  // A tag that is quoted, or stands in mid-sentence, is only being spoken of.
  /^(?:(?!<think>)[^])*?(?<![`'"“])(?:<\/think(?:ing)?>|\[\/(?:think|THINK)\]|◁\/think▷)(?![.,]| \p{Ll})\s*/u,
  /^[^]*<\|channel\|>final<\|message\|>/,
  // The reply was cut off before its reasoning ended.
  /^\s*<think(?:ing)?>[^]*/i,
  /^[\s#*]*(?:thinking|thoughts?|reasoning|analysis)\**(?::|\n)[^]*?\n[\s#*]*(?:final )?(?:answer|response)(?:\**:\**|\**\n)/i,
  /^[\s*]*(?:thinking|thoughts?|reasoning)\**:[^]*?\S[ \t]*\r?\n[ \t]*\r?\n(?=\s*\S)/i,
];

/** A reply with the model's reasoning blanked, so that offsets still point into the reply as it was written. */
export function withoutReasoning(reply: string): string {
  const [reasoning = ''] = BEFORE_THE_ANSWER.flatMap((pattern) => pattern.exec(reply)?.[0] ?? []);
  return ' '.repeat(reasoning.length) + reply.slice(reasoning.length);
}
