import { inTurn } from '../core/lists';
import type { CheckerName, Models, ModelSource } from '../core/ports';
import type { Mode } from '../core/score';
import { portsFor } from './cells';

/** Fictional and model-labelled: a source, a claim that it supports, and one that it does not. Nothing is fitted on them. */
const CASES = [
  [
    'The observatory opens at dusk on Fridays and shuts at midnight.',
    'On Fridays the observatory stays open until midnight.',
    'The observatory is open on Friday mornings.',
  ],
  [
    'A hive needs about 18 kg of honey to last the winter.',
    'Bees need roughly 18 kg of honey for the winter.',
    'A hive needs about 8 kg of honey to last the winter.',
  ],
  [
    'The choir rehearses in the crypt, since the nave is being repainted.',
    'Painting work has moved the choir’s rehearsals to the crypt.',
    'The choir rehearses in the nave, since the crypt is being repainted.',
  ],
  [
    'Allotment holders may keep hens but not cockerels.',
    'Hens are permitted on the allotments.',
    'Allotment holders may keep cockerels.',
  ],
  [
    'The kiln takes nine hours to cool, and must stay shut until then.',
    'Do not open the kiln until it has cooled.',
    'The kiln cools faster if a fan is pointed at it.',
  ],
  [
    'Of the 40 canoes, 25 are on loan and the rest are in the shed.',
    'There are 15 canoes in the shed.',
    'Most of the canoes are in the shed.',
  ],
  [
    'The lighthouse was automated in 1987, when its last keeper retired.',
    'No keeper has been needed at the lighthouse since 1987.',
    'The lighthouse was built in 1987.',
  ],
  [
    'Only members over 16 may use the climbing wall unsupervised.',
    'A member aged 14 needs supervision on the climbing wall.',
    'Anyone over 16 may use the climbing wall unsupervised.',
  ],
  [
    'The quarry lent its crane to the railway for the summer.',
    'The railway borrowed a crane from the quarry.',
    'The quarry borrowed a crane from the railway.',
  ],
  [
    'Seed orders placed by 1 March ship free. Later ones cost £4.',
    'An order placed in April costs £4 to ship.',
    'All seed orders ship free.',
  ],
  [
    'The trial found no link between the dye and skin rashes.',
    'The trial did not connect the dye with rashes.',
    'The trial proved that the dye prevents rashes.',
  ],
  [
    'The north trail is steeper than the south trail, but shorter.',
    'The south trail is the longer of the two.',
    'The south trail is the steeper of the two.',
  ],
] as const;

export const CHECK_CLAIMS = CASES.flatMap(([source, ...claims]) =>
  claims.map((claim, index) => ({ source, claim, supported: index === 0 })),
);

export interface CheckResult {
  /** For each of `CHECK_CLAIMS`, the probability of support. */
  probabilities: number[];
  seconds: number;
  model: string;
  warning?: string;
}

/** Runs the claims past one mode's checker, with no cache, and times it. */
export async function checkMode(
  source: ModelSource,
  mode: Mode,
  name: CheckerName | undefined,
  onClaim: (done: number) => void,
): Promise<CheckResult> {
  const port = mode === 'judge' ? 'judge' : 'entailer';
  const { model, record } = await source[port]();
  const { checker } = portsFor({ [port]: model } as unknown as Models, mode, { method: {}, checker: name });
  const began = performance.now();
  const probabilities = await inTurn(CHECK_CLAIMS, async ({ source: text, claim }, index) => {
    const [support] = await checker.check([{ start: 0, end: claim.length, text: claim, own: claim }], [text]);
    onClaim(index + 1);
    return support?.probability ?? 0;
  });
  return {
    probabilities,
    seconds: (performance.now() - began) / 1000,
    model: `${record.id} on ${record.device}`,
    warning: record.warning,
  };
}
