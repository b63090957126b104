import { at } from '../../core/lists';
import { round } from '../../core/numbers';
import type { Entailer, Entailment, PairReading } from '../../core/ports';
import type { Device, Network } from './network';
import { suspectsIn } from './suspects';

/** Padding costs a CPU as much as text does; a GPU has room to spare. */
const BATCHES: Record<Device, { tokens: number; padding: number }> = {
  cpu: { tokens: 512, padding: 1.08 },
  webgpu: { tokens: 4096, padding: 2 },
};

/** Positions in `lengths`, in groups of similar length. */
export function batches(lengths: readonly number[], { tokens, padding }: (typeof BATCHES)[Device]): number[][] {
  const groups: number[][] = [];
  for (const [index, length] of [...lengths.entries()].sort((a, b) => a[1] - b[1])) {
    const last = groups.at(-1);
    if (last && (last.length + 1) * length <= tokens && length <= padding * at(lengths, at(last, 0))) last.push(index);
    else groups.push([index]);
  }
  return groups;
}

/** DeBERTa's positions are relative, so a pair of any length is read whole. */
export function entailerOn(network: Network, device: Device): Entailer {
  const { open, close } = network.marks;
  const rounded = (logits: Float32Array): number[] => Array.from(logits, (logit) => round(logit, 3));
  return {
    async entail(pairs) {
      const inputs = pairs.map(({ premise, hypothesis }) => [
        open,
        ...network.encode(premise),
        close,
        ...network.encode(hypothesis),
        close,
      ]);
      const results: PairReading[] = [];
      for (const group of batches(
        inputs.map((tokens) => tokens.length),
        BATCHES[device],
      )) {
        const outputs = await network.run(group.map((index) => at(inputs, index)));
        outputs.forEach((output, position) => {
          const index = at(group, position);
          const [{ hypothesis }, end] = [at(pairs, index), at(inputs, index).length - 1];
          const pieces = network.pieces(hypothesis);
          results[index] = {
            entailment: rounded(output('verdicts')) as Entailment,
            roles: rounded(output('roles')),
            suspects: suspectsIn(hypothesis, pieces, output('faults').subarray(end - pieces.length, end)),
          };
        });
      }
      return results;
    },
  };
}
