import { sha256 } from '../../core/hash';
import { PAGE_FORMAT, type CheckerName, type Embedder, type Entailer, type Unloadable } from '../../core/ports';
import { CHECKERS, embedderNamed, type ModelEntry } from '../catalogue';
import { readJson, requireManifest, type Manifest, type ModelFiles } from '../files';
import { embedderOn } from './embedder';
import { entailerOn } from './entailer';
import { loadNetwork, readWeights, type Device } from './network';
import { loadTokenizer } from './tokenizer';
import { wordTableIn } from './word-table';

export { setRuntimeFiles } from './network';

const SOURCE = 'The museum opens at nine, and entry is free on Sundays.';
const [SUPPORTED, INVENTED] = ['Entry is free on Sundays.', 'The museum has a large garden.'];

/** The sentences carry no hints, so that only the network can tell them apart. */
export async function passesKnownAnswers(entailer: Entailer): Promise<boolean> {
  const unhinted = (text: string) => ({ text, hints: [] });
  const pages = [SUPPORTED, INVENTED].map((sentence) => ({
    windows: [[SOURCE]],
    question: unhinted(''),
    sentences: [unhinted(sentence)],
  }));
  const [supported = NaN, invented = NaN] = (await entailer.read(pages)).map(([reading]) => reading?.odds);
  return supported > invented + 1;
}

/** One hash of the publisher's files, of the trained adapters and heads, and of the input's format. A device has no part in it. */
async function identityOf(name: CheckerName, { files }: Manifest, trained = new Uint8Array()): Promise<string> {
  const published = Object.entries(files).map(([path, facts]) => `${path} ${facts.sha256}`);
  const manifest = { published: published.sort(), trained: await sha256(trained), format: PAGE_FORMAT };
  return `${name} ${(await sha256(JSON.stringify(manifest))).slice(0, 12)}`;
}

async function open(entry: ModelEntry, files: ModelFiles, device: Device) {
  const manifest = await requireManifest(files, entry.id);
  const { id, revision, precision } = manifest;
  const isNarrow = device === 'cpu' && entry.graph?.narrow;
  const record = {
    id,
    revision,
    precision: isNarrow ? `${precision}, computed in 8 bits` : precision,
    device: device === 'cpu' ? 'CPU' : 'WebGPU',
  };
  const [tokenizer, weights] = [await loadTokenizer(id, files), await readWeights(entry, files)];
  return { network: await loadNetwork(entry, weights, files, device), tokenizer, weights, manifest, record };
}

/** Always on the CPU: it is small, and has no known-answer check to catch a GPU's wrong numbers. */
export async function loadEmbedder(id: string, files: ModelFiles): Promise<Unloadable<Embedder>> {
  const { network, tokenizer, record } = await open(embedderNamed(id), files, 'cpu');
  return { model: embedderOn(network, tokenizer), record, unload: network.dispose };
}

export async function loadEntailer(
  name: CheckerName,
  files: ModelFiles,
  device: Device,
): Promise<Unloadable<Entailer>> {
  const { network, tokenizer, weights, manifest, record } = await open(CHECKERS[name], files, device);
  const config = await readJson<{ num_hidden_layers: number }>(files, record.id, 'config.json');
  const shape = { layers: config.num_hidden_layers, words: wordTableIn(weights.published) };
  return {
    model: entailerOn(network, tokenizer, shape),
    record: { ...record, adapter: await identityOf(name, manifest, weights.trained) },
    unload: network.dispose,
  };
}
