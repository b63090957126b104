import { InputError } from '../../core/errors';
import { sha256 } from '../../core/hash';
import type { FileFacts } from '../catalogue';
import type { Manifest } from '../files';

export const CHAT_CONFIG = 'mlc-chat-config.json';
export const TENSOR_INDEX = 'tensor-cache.json';

/** Whether a file in an MLC model's folder is one that the engine reads. */
export const isJudgeFile = (path: string): boolean =>
  [CHAT_CONFIG, TENSOR_INDEX].includes(path) ||
  /^(?:tokenizer\.(?:json|model)|params_shard_\d+\.bin|[\w.-]+\.wasm)$/.test(path);

/** Throws unless the files make a whole judge. */
export function checkJudgeFiles(name: string, paths: readonly string[]): void {
  const libraries = paths.filter((path) => path.endsWith('.wasm'));
  const lacking = [
    !paths.includes(CHAT_CONFIG) && CHAT_CONFIG,
    !paths.includes(TENSOR_INDEX) && TENSOR_INDEX,
    !paths.some((path) => path.startsWith('tokenizer.')) && 'tokenizer.json',
    !paths.some((path) => path.startsWith('params_shard_')) && 'params_shard_0.bin',
    !libraries.length && 'a WebGPU library (a .wasm file)',
  ].filter(Boolean);
  if (lacking.length) throw new InputError(`"${name}" is not a whole MLC model. It lacks ${lacking.join(', ')}.`);
  if (libraries.length > 1)
    throw new InputError(`"${name}" holds ${libraries.length} .wasm libraries. Keep only the model's own.`);
}

/** A folder has no revision, so the hash of its files' hashes stands for one. */
export async function folderManifest(
  name: string,
  files: Record<string, FileFacts>,
  chatConfig: string,
): Promise<Manifest> {
  const revision = await sha256(
    Object.values(files)
      .map((file) => file.sha256)
      .sort()
      .join(),
  );
  const precision = /"quantization":\s*"(\w+)"/.exec(chatConfig)?.[1] ?? 'unknown';
  return {
    id: name.replace(/[^\w.-]+/g, '-'),
    role: 'judge',
    source: `folder ${name}`,
    revision: revision.slice(0, 40),
    precision,
    files,
  };
}
