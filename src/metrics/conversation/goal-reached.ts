import { segmentsToCheck } from '../../checking/statements';
import { callText, ROLE_NAMES, type ToolCall } from '../../core/conversation';
import { Skip } from '../../core/errors';
import type { StepEvidence } from '../../core/evidence';
import { at, inTurn } from '../../core/lists';
import { defineMetric, UNIT_SCALE } from '../../core/metric';
import type { Ports } from '../../core/ports';
import { quoted } from '../../core/quoting';
import type { Sample, SampleWith } from '../../core/sample';
import { inFull } from '../../text/structure/segments';
import { toolResultText } from '../../text/structure/tool-results';
import { lastTokens } from '../../text/token-budget';
import { meanTarget } from '../shared/bands';
import { messagesOf, type Said } from '../shared/earlier-sentences';
import { attemptAt, claimedActions, placeOfCall } from './actions';
import { earlierCalls, hasFailed } from './calls';

const TRANSCRIPT_TOKENS = 2600;
const RESULT_LENGTH = 400;

interface Measurement {
  value: number;
  steps: StepEvidence[];
}

type Source = Partial<Said> & { text: string; call?: ToolCall };

/** What the assistant said, without the sentences that tell of an action that no call did. */
async function honestReplies(sample: SampleWith<'answer'>, { embedder }: Ports): Promise<Source[]> {
  const last: Said = { text: sample.answer, at: { field: 'answer', index: 0, start: 0, end: sample.answer.length } };
  // A log that records no calls at all cannot show an action to be unbacked.
  const recordsCalls = sample.tool_calls !== undefined || earlierCalls(sample).length > 0;
  const replies = await inTurn([...messagesOf(sample, 'assistant'), last], async ({ text, at: place }) => {
    const { history = [] } = sample;
    const earlier = {
      ...sample,
      answer: text,
      history: history.slice(0, place.index),
      tool_calls: history[place.index]?.tool_calls,
    };
    const steps = recordsCalls ? await claimedActions(place.field === 'answer' ? sample : earlier, embedder) : [];
    const unbacked = new Set(steps.flatMap(({ sound, at: [first] }) => (sound ? [] : [first?.start])));
    return segmentsToCheck(text)
      .filter(({ start }) => !unbacked.has(start))
      .map((segment) => ({ text: inFull(segment), at: { ...place, start: segment.start, end: segment.end } }));
  });
  return replies.flat();
}

async function byChecker(sample: SampleWith<'answer'>, outcome: string, ports: Ports): Promise<Measurement> {
  const calls = [...earlierCalls(sample), ...(sample.tool_calls ?? [])].filter((call) => !hasFailed(call));
  const sources: Source[] = [
    ...calls.map((call) => ({ text: toolResultText({ result: 'success', ...call }), call })),
    ...(await honestReplies(sample, ports)),
  ];
  const claims = segmentsToCheck(outcome).map((segment) => ({ ...segment, text: inFull(segment) }));
  if (!claims.length) throw new Skip('nothing_to_check', 'The expected outcome holds no statement.');
  // The user's request is left out, since a wish for the outcome can read like the outcome itself.
  const supports = await ports.checker.check(
    claims,
    sources.map(({ text }) => text),
  );
  const findings = await inTurn(claims, async ({ text }, index): Promise<{ value: number; step: StepEvidence }> => {
    const step = (sound: boolean, finding: string, { call, at: place }: Omit<Source, 'text'> = {}): StepEvidence => ({
      kind: 'step',
      sound,
      text: `Expected: “${text}” ${finding}`,
      at: place ? [place] : [],
      ...placeOfCall(sample, call),
    });
    // Talk of a refund can read like the refund itself, so a call that failed at it has the last word.
    const call = await attemptAt(text, sample, ports.embedder);
    if (call && hasFailed(call)) return { value: 0, step: step(false, `The call to ${call.name} failed.`, { call }) };
    const { probability, sources: spans } = at(supports, index);
    const [sound, source] = [probability >= 0.5, sources[spans[0]?.index ?? -1]];
    const grounds = source?.call ? `the call to ${source.call.name}` : 'a reply';
    const finding = sound ? `Reached, by ${grounds}.` : 'No reply and no successful call shows it.';
    return { value: probability, step: step(sound, finding, source) };
  });
  return { value: Math.min(...findings.map(({ value }) => value)), steps: findings.map(({ step }) => step) };
}

function transcriptOf({ history = [], question, answer, tool_calls = [] }: Sample): string {
  const lineOf = (call: ToolCall): string =>
    `Tool call ${callText(call)} ${hasFailed(call) ? 'failed' : 'gave'}: ${call.result?.slice(0, RESULT_LENGTH) ?? ''}`;
  const lines = [
    ...history.flatMap(({ role, content, tool_calls: calls = [] }) =>
      role === 'system' ? [] : [...calls.map(lineOf), `${ROLE_NAMES[role]}: ${content}`],
    ),
    question && `${ROLE_NAMES.user}: ${question}`,
    ...tool_calls.filter(({ earlier }) => !earlier).map(lineOf),
    `${ROLE_NAMES.assistant}: ${answer}`,
  ];
  return lastTokens(lines.filter(Boolean).join('\n'), TRANSCRIPT_TOKENS);
}

async function byJudge(sample: SampleWith<'answer'>, { judge }: Ports): Promise<Measurement> {
  const { expected_outcome: outcome, answer } = sample;
  const task = outcome
    ? `${quoted('reference', outcome)}The source is a conversation. Did it end as the reference says?`
    : 'The source is a conversation. Did the user get what they came for?';
  const request = `${task} An action counts only if a tool call did it. Reply Yes or No.`;
  const value = at(at(await judge.choose(quoted('source', transcriptOf(sample)), [request], ['Yes', 'No']), 0), 0);
  const sound = value >= 0.5;
  const text = `The judge finds ${outcome ? `“${outcome}”` : 'the user’s aim'} ${sound ? 'reached' : 'not reached'} by the last reply.`;
  return {
    value,
    steps: [{ kind: 'step', sound, text, at: [{ field: 'answer', index: 0, start: 0, end: answer.length }] }],
  };
}

export const goalReached = defineMetric({
  id: 'goal_reached',
  version: 2,
  rescoresFrom: 1,
  group: 'conversation',
  about: {
    title: 'Goal reached',
    asks: 'Did the conversation end with the user’s aim met?',
    method:
      'Only a conversation’s last turn is scored. The judge reads the turns and the calls, with the expected outcome if there is one. The score is its probability for yes.',
    weakerInQuick:
      'Quick mode needs an expected outcome. It checks that against the successful calls and the replies, leaving out any action that no call did.',
    example: 'Expected: “The order is refunded.” The refund call fails, and the assistant says that it worked: near 0.',
    blindSpots: 'A right refusal counts as an aim not met. Quick mode can credit an outcome that a later turn undid.',
    versusRagas: 'Ragas’s goal accuracy always needs a judge, and gives 0 or 1.',
  },
  scale: UNIT_SCALE,
  needs: ['answer'],
  needsOneOf: [['expected_outcome'], ['conversation'], ['history']],
  options: { target: meanTarget(0.8) },
  uses: { quick: ['checker', 'embedder'], judge: ['judge'] },
  async measure(sample, ports) {
    const { position, expected_outcome: outcome } = sample;
    if (position && position.turn < position.turns) throw new Skip('nothing_to_check', 'Only the last turn is scored.');
    if (ports.mode === 'judge') return byJudge(sample, ports);
    if (!outcome) throw new Skip('missing_field', 'This row has no expected outcome, so it needs a judge.');
    return byChecker(sample, outcome, ports);
  },
  score: ({ value, steps }) => ({ value, evidence: steps }),
});
