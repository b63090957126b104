import { predict, type Logistic } from '../../checking/logistic';
import { inTurn, mean } from '../../core/lists';
import { logit, round, sigmoid } from '../../core/numbers';
import type { Embedder } from '../../core/ports';
import fitted from './passage-parameters.json';
import { likeliestFirst, passageSignals } from './passage-signals';

/** What a passage is graded for. With a reference, `question` weighs both, and `reference` that alone. */
export type Aim = 'question' | 'reference';

/** Once a window is this likely to be useful, the passage's other windows cannot change the verdict. */
const SETTLED_PROBABILITY = 0.8;

/** The probability that a passage is useful: that of its best window. */
export async function quickGrade(
  windows: readonly string[],
  { question, reference, aim }: { question: string; reference?: string; aim: Aim },
  embedder: Embedder,
  parameters: Record<Aim, Logistic> = fitted,
): Promise<number> {
  const aims: Aim[] = !reference ? ['question'] : aim === 'question' ? ['question', 'reference'] : ['reference'];
  let grade = 0;
  for (const window of likeliestFirst(windows, question, reference)) {
    const odds = await inTurn(aims, async (one) => {
      const signals = await passageSignals(window, question, one === 'reference' ? reference : undefined, embedder);
      return logit(predict(parameters[one], signals));
    });
    grade = Math.max(grade, sigmoid(mean(odds)));
    if (grade >= SETTLED_PROBABILITY) break;
  }
  return round(grade, 4);
}
