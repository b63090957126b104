import { inTurn, at } from '../core/lists';
import type { CheckerName, Models, ModelSource } from '../core/ports';
import type { Mode } from '../core/score';
import { portsFor, unscored } from './cells';
import { grounded } from '../metrics/grounding/grounded';

/** Fictional and model-labelled: a question, its source, an answer that the source supports, and one that it does not. */
const CASES = [
  [
    'Can we come on Friday evening?',
    'The observatory opens at dusk on Fridays and shuts at midnight. Entry is free.',
    'Good news! On Fridays we’re open from dusk until **midnight**, and it won’t cost you a thing.',
    'Good news! On Fridays we’re open from dusk until **midnight**, and parking is free too.',
  ],
  [
    'How much honey should I leave my bees?',
    'A hive needs about 18 kg of honey to last the winter.',
    'Great question. Aim to leave roughly 18 kg in each hive for the winter. Anything else I can help with?',
    'Great question. Aim to leave roughly 8 kg in each hive for the winter. Anything else I can help with?',
  ],
  [
    'Where is choir practice?',
    'The choir rehearses in the crypt, since the nave is being repainted.',
    'Head down to the crypt. Painting work in the nave has moved rehearsals there.',
    'Head to the nave. Painting work in the crypt has moved rehearsals there.',
  ],
  [
    'May I keep chickens?',
    'Allotment holders may keep hens but not cockerels.',
    'Yes, with one catch:\n\n- Hens are welcome.\n- Cockerels aren’t allowed.',
    'Yes, you may keep:\n\n- Hens\n- Cockerels',
  ],
  [
    'When can I open the kiln?',
    'The kiln takes nine hours to cool, and must stay shut until then.',
    'I know it’s tempting, but you’ll need to wait nine hours for it to cool.',
    'You’ll need to wait nine hours, though a fan will safely cut that in half.',
  ],
  [
    'How many canoes are left?',
    'Of the 40 canoes, 25 are on loan and the rest are in the shed.',
    'Let me see. With 25 of the 40 out on loan, there are **15** in the shed.',
    'Let me see. With 25 of the 40 out on loan, there are **20** in the shed.',
  ],
  [
    'Does anyone live in the lighthouse?',
    'The lighthouse was automated in 1987, when its last keeper retired.',
    'It has had no keeper since 1987, when it was automated. I hope that helps!',
    'It has had no keeper since it was built in 1987. I hope that helps!',
  ],
  [
    'Can my son climb alone? He is 14.',
    'Only members over 16 may use the climbing wall unsupervised.',
    'I’m afraid not. At 14 he’ll need someone supervising him on the wall.',
    'Of course! At 14 he can use the wall by himself, as long as he’s a member.',
  ],
  [
    'What will two tickets cost?',
    'A day ticket costs £12. Members pay £9.',
    'Day tickets are £12 each, so two come to £24. Members pay £9 each.',
    'Day tickets are £9 each, so two come to £18. Members pay £12 each.',
  ],
  [
    'Is shipping free?',
    'Seed orders placed by 1 March ship free. Later ones cost £4.',
    'It depends on when you order: it’s free up to 1 March, and £4 after that.',
    'Yes, it is! Every seed order ships free, whenever you place it.',
  ],
  [
    'Is the dye safe for skin?',
    'The trial found no link between the dye and skin rashes.',
    'The trial didn’t connect the dye with rashes. Do ask a doctor if you’re worried.',
    'The trial proved that the dye prevents rashes. Do ask a doctor if you’re worried.',
  ],
  [
    'How soon do refunds arrive?',
    'Refunds may take up to 10 working days.',
    'Thanks for your patience. Please allow up to 10 working days.',
    'Thanks for your patience. Yours is guaranteed to arrive within 10 calendar days.',
  ],
] as const;

export const CHECK_ANSWERS = CASES.flatMap(([question, source, ...answers]) =>
  answers.map((answer, index) => ({ question, source, answer, supported: index === 0 })),
);

export interface CheckResult {
  /** For each of `CHECK_ANSWERS`, its `grounded` score; none where the checker gave no verdict. */
  probabilities: (number | undefined)[];
  seconds: number;
  model: string;
  warning?: string;
}

/** Runs the answers past one mode's checker, with no cache, and times it. */
export async function checkMode(
  source: ModelSource,
  mode: Mode,
  name: CheckerName | undefined,
  onClaim: (done: number) => void,
): Promise<CheckResult> {
  const port = mode === 'judge' ? 'judge' : 'entailer';
  const { model, record } = await source[port]();
  const ports = portsFor({ [port]: model } as unknown as Models, mode, {
    method: {},
    checker: mode === 'judge' ? undefined : name,
  });
  const began = performance.now();
  const probabilities = await inTurn(CHECK_ANSWERS, async ({ question, source: text, answer }, index) => {
    const sample = { id: '', question, answer, contexts: [text], extra: {} };
    const value = await grounded.measure(sample, ports).then(
      (measurement) => grounded.score(measurement, { threshold: 0.5 }).value,
      (error: unknown) => void unscored(error),
    );
    onClaim(index + 1);
    return value;
  });
  return {
    probabilities,
    seconds: (performance.now() - began) / 1000,
    model: `${record.id} on ${record.device}`,
    warning: record.warning,
  };
}

export function isRightOn({ probabilities }: CheckResult, index: number): boolean {
  const probability = probabilities[index];
  return probability !== undefined && probability >= 0.5 === at(CHECK_ANSWERS, index).supported;
}

export const rightCount = (result: CheckResult): number =>
  CHECK_ANSWERS.filter((_, index) => isRightOn(result, index)).length;
