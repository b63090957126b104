import fitted from '../../checking/parameters.json';
import { statements } from '../../checking/statements';
import type { ComparisonEvidence } from '../../core/evidence';
import { at, inTurn } from '../../core/lists';
import { defineMetric, UNIT_SCALE } from '../../core/metric';
import { round } from '../../core/numbers';
import { quoted } from '../../core/quoting';
import { meanTarget } from '../shared/bands';
import { matchProbability, matchSignals } from './match-signals';

const ASK =
  'Going by the reference, is the answer right? Other wording and extra detail do not matter. Reply Yes or No.';

const compared = (label: string, text: string, value: number): ComparisonEvidence[] => [
  { kind: 'comparison', label, text, value },
];

export const answerMatch = defineMetric({
  id: 'answer_match',
  version: 4,
  rescoresFrom: 1,
  group: 'answer',
  about: {
    title: 'Right answer',
    asks: 'How likely is it that the answer is right, given the reference?',
    method:
      'Quick mode weighs shared words, numbers, meaning and entailment in both directions, with weights fitted to people’s verdicts; another amount than the reference’s fails. A judge is asked directly, and its probability of “Yes” is the score. True extra detail costs nothing. It passes at 0.5.',
    example: 'Against “Ten days.”, an answer that says ten days and adds three details passes.',
    blindSpots:
      'A right answer that the reference does not list fails. Quick mode is fitted on short references, and asks too much of an answer when the reference runs to paragraphs.',
    versusRagas: 'The closest is its answer accuracy, which gives one of three values and not a probability.',
  },
  scale: UNIT_SCALE,
  needs: ['answer', 'reference'],
  options: { target: meanTarget(0.7) },
  uses: { quick: ['entailer', 'embedder'], judge: ['judge'] },
  async measure({ question, answer, reference }, ports) {
    const declines = async (text: string): Promise<boolean> =>
      (await statements(text, question, ports.sorter)).declined;
    if (await declines(answer)) {
      const isExpected = (await inTurn(reference, declines)).includes(true);
      return compared('The answer declines. Reference', at(reference, 0), Number(isExpected));
    }
    if (ports.mode === 'quick' && ports.checkerName) {
      const { index, signals } = await matchSignals(question ?? '', answer, reference, ports);
      return compared(
        'Reference',
        at(reference, index),
        round(matchProbability(signals, fitted[ports.checkerName].match), 4),
      );
    }
    const prefix = quoted('question', question) + quoted('answer', answer);
    const replies = await ports.judge.choose(
      prefix,
      reference.map((text) => quoted('reference', text) + ASK),
      ['Yes', 'No'],
    );
    return reference.flatMap((text, index) => compared('Reference', text, at(at(replies, index), 0)));
  },
  score: (evidence) => ({ value: Math.max(...evidence.map(({ value }) => value)), evidence }),
});
