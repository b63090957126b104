import type { Evidence } from '../../core/evidence';
import { at } from '../../core/lists';
import { defineMetric, UNIT_SCALE } from '../../core/metric';
import type { Ports } from '../../core/ports';
import { quoted } from '../../core/quoting';
import type { Sample } from '../../core/sample';
import { compareAsPrometheus } from './prometheus';

const CRITERION = 'Which answer does what the question asks more exactly, and is more accurate and useful?';
/** Without the letters spelled out, a small judge begins with an answer's tag. */
const REPLY = 'Length and order do not matter. Reply with one letter:\nA answer_a is better\nB answer_b is better\n';

interface Round {
  /** The probability that the answer shown first wins. */
  first: number;
  feedback?: string;
}

async function round(sample: Sample, first: string, second: string, { judge, method }: Ports): Promise<Round> {
  const criterion = sample.rubric?.criterion ?? CRITERION;
  if (method.judgeFormat === 'prometheus') {
    const { feedback, result } = await compareAsPrometheus({ judge, method }, criterion, sample, first, second);
    return { first: Number(result === 'A'), feedback };
  }
  const prefix = `${quoted('question', sample.question)}${quoted('reference', sample.reference?.[0])}`;
  const ask = `${quoted('answer_a', first)}${quoted('answer_b', second)}${criterion} ${REPLY}`;
  return { first: at(at(await judge.choose(prefix, [ask], ['A', 'B']), 0), 0) };
}

export const pairwise = defineMetric({
  id: 'pairwise',
  version: 3,
  rescoresFrom: 1,
  group: 'rubric',
  about: {
    title: 'A against B',
    asks: 'Is the answer (A) better than the second answer (B)?',
    method:
      'The judge sees the two answers in both orders. The value is the mean probability that A wins; if the orders disagree it is a tie, 0.5. The win rate counts a tie as half. Position bias is how far the judge leans to whichever answer comes first.',
    example: 'A gets 0.9 when shown first and 0.7 when shown second: 0.8, with a position bias of 0.1.',
    blindSpots: 'It says which is better, not whether either is good.',
    versusRagas: 'Ragas has no such metric.',
  },
  scale: UNIT_SCALE,
  needs: ['question', 'answer', 'answer_b'],
  uses: { judge: ['judge'] },
  measure: async (sample, ports) => ({
    forward: await round(sample, sample.answer, sample.answer_b, ports),
    swapped: await round(sample, sample.answer_b, sample.answer, ports),
  }),
  score({ forward, swapped }) {
    const [shownFirst, shownSecond] = [forward.first, 1 - swapped.first];
    const agree = (shownFirst - 0.5) * (shownSecond - 0.5) > 0;
    const value = agree ? (shownFirst + shownSecond) / 2 : 0.5;
    const win = (Math.sign(value - 0.5) + 1) / 2;
    const evidence: Evidence[] = [
      { kind: 'comparison', label: 'A shown first', text: 'Probability that A wins', value: shownFirst },
      { kind: 'comparison', label: 'A shown second', text: 'Probability that A wins', value: shownSecond },
    ];
    if (forward.feedback) evidence.push({ kind: 'feedback', text: forward.feedback, written: 'before' });
    const band = !agree ? 'tie' : win ? 'A wins' : 'B wins';
    return { value, band, parts: { win, position_bias: (shownFirst - shownSecond) / 2 }, evidence };
  },
});
