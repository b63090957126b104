import { argmax } from '../../core/lists';
import type { CheckerName, Embedder, Entailer, Unloadable } from '../../core/ports';
import { CHECKERS, embedderNamed, type ModelEntry } from '../catalogue';
import { requireManifest, type ModelFiles } from '../files';
import { embedderOn } from './embedder';
import { entailerOn } from './entailer';
import { loadNetwork, type Device } from './network';

export { setRuntimeFiles } from './network';

const SOURCE = 'The museum opens at nine, and entry is free on Sundays.';
/** In the order of the model's outputs: supported, not mentioned, contradicted. */
const KNOWN_ANSWERS = ['Entry costs nothing on Sundays.', 'The museum has a large garden.', 'The museum never opens.'];

export async function passesKnownAnswers(entailer: Entailer): Promise<boolean> {
  const readings = await entailer.entail(KNOWN_ANSWERS.map((hypothesis) => ({ premise: SOURCE, hypothesis })));
  return readings.every(({ entailment }, index) => entailment.every(Number.isFinite) && argmax(entailment) === index);
}

async function open(entry: ModelEntry, files: ModelFiles, device: Device) {
  const { id, revision, precision } = await requireManifest(files, entry.id);
  const isNarrow = device === 'cpu' && entry.graph?.narrow;
  const record = {
    id,
    revision,
    precision: isNarrow ? `${precision}, computed in 8 bits` : precision,
    device: device === 'cpu' ? 'CPU' : 'WebGPU',
  };
  return { network: await loadNetwork(entry, files, device), record };
}

/** Always on the CPU: it is small, and has no known-answer check to catch a GPU's wrong numbers. */
export async function loadEmbedder(id: string, files: ModelFiles): Promise<Unloadable<Embedder>> {
  const { network, record } = await open(embedderNamed(id), files, 'cpu');
  return { model: embedderOn(network), record, unload: network.dispose };
}

export async function loadEntailer(
  name: CheckerName,
  files: ModelFiles,
  device: Device,
): Promise<Unloadable<Entailer>> {
  const { network, record } = await open(CHECKERS[name], files, device);
  const adapter = `${name} ${network.graphHash}`;
  return { model: entailerOn(network, device), record: { ...record, adapter }, unload: network.dispose };
}
