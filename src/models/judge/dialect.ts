import { defused } from './reply';
// Servers that all call themselves OpenAI-compatible each refuse something else. What one refuses is left out from then on.

export interface Ask {
  prompt: string;
  /** Empty for none. */
  system: string;
  maxTokens: number;
  topTokens?: number;
  schema?: object;
  grammar?: string;
}

/** By quirk, the complaint that shows it. */
const COMPLAINTS = {
  noTemplateSwitch: /chat_template_kwargs|enable_thinking|(?:unknown field|extra inputs are not permitted)\W*$/i,
  noEffort: /reasoning_effort/,
  noGrammar:
    /(?:unknown field|extra inputs are not permitted)\W*$|structured_outputs|(?:unrecognized|unknown|extra|unsupported|unexpected)[^]*grammar/i,
  newTokenField: /max_completion_tokens/,
  noSystemRole: /roles must alternate|system (?:role|message)s? (?:is |are )?not|only user and assistant/i,
  noSchema: /(?:unrecognized|unknown|unsupported)[^`]*response_format|response_format[^`]*not supported/i,
  schemaAsValue: /missing field `value`|unknown variant `json_schema`/,
};

/** `effort` and `softSwitch` are two further ways to stop a model thinking aloud: Ollama's, and the only one that TGI passes on. */
export type Quirk = keyof typeof COMPLAINTS | 'effort' | 'softSwitch';

/** Told "/no_think", Qwen3 still writes an empty think block. */
const EMPTY_THOUGHT_TOKENS = 6;

export const quirksIn = (complaint: string): Quirk[] =>
  Object.entries(COMPLAINTS).flatMap(([quirk, pattern]) => (pattern.test(complaint) ? [quirk as Quirk] : []));

export function requestBody(model: string, ask: Ask, quirks: ReadonlySet<Quirk>): object {
  const { system, maxTokens, topTokens, schema, grammar } = ask;
  const prompt = defused(ask.prompt) + (quirks.has('softSwitch') ? ' /no_think' : '');
  const messages =
    system && !quirks.has('noSystemRole')
      ? [
          { role: 'system', content: system },
          { role: 'user', content: prompt },
        ]
      : [{ role: 'user', content: system ? `${system}\n\n${prompt}` : prompt }];
  const format = quirks.has('schemaAsValue')
    ? { type: 'json', value: schema }
    : { type: 'json_schema', json_schema: { name: 'verdict', schema } };
  return {
    model,
    messages,
    temperature: 0,
    [quirks.has('newTokenField') ? 'max_completion_tokens' : 'max_tokens']:
      maxTokens + (quirks.has('softSwitch') ? EMPTY_THOUGHT_TOKENS : 0),
    ...(!quirks.has('noTemplateSwitch') && { chat_template_kwargs: { enable_thinking: false } }),
    ...(quirks.has('effort') && !quirks.has('noEffort') && { reasoning_effort: 'none' }),
    ...(topTokens && { logprobs: true, top_logprobs: topTokens }),
    ...(schema && !quirks.has('noSchema') && { response_format: format }),
    // llama.cpp reads the first field and vLLM the second.
    ...(grammar && !quirks.has('noGrammar') && { grammar, structured_outputs: { grammar } }),
  };
}
