import { at } from '../../core/lists';
import { round } from '../../core/numbers';
import type { Entailer, Entailment } from '../../core/ports';
import type { Device, Network } from './network';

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
  const labels = Object.values(network.config.id2label ?? {});
  const order = ['entailment', 'neutral', 'contradiction'].map((label) => labels.indexOf(label));
  return {
    async entail(pairs) {
      const inputs = pairs.map(({ premise, hypothesis }) => [
        open,
        ...network.encode(premise),
        close,
        ...network.encode(hypothesis),
        close,
      ]);
      const results: Entailment[] = [];
      for (const group of batches(
        inputs.map((tokens) => tokens.length),
        BATCHES[device],
      )) {
        const outputs = await network.run(
          group.map((index) => at(inputs, index)),
          'logits',
        );
        outputs.forEach((logits, position) => {
          results[at(group, position)] = order.map((label) => round(at(logits, label), 3)) as Entailment;
        });
      }
      return results;
    },
  };
}
