// Several files as one data set.
import { InputError } from '../core/errors';
import { sha256 } from '../core/hash';
import { sum, unique } from '../core/lists';
import type { Dataset } from '../core/run';
import type { Sample } from '../core/sample';
import { describeDataset } from './dataset';
import type { Interpretation } from './interpret';
import { LIMITS } from './limits';

export interface Part extends Pick<Interpretation, 'samples' | 'mapping'> {
  name: string;
  bytes: number;
  sha256: string;
}

/** In a folder, files of other kinds are passed over. */
export const isTableName = (name: string): boolean => /\.(?:csv|tsv|jsonl?|ndjson|xlsx|parquet|txt|log)$/i.test(name);

export function checkTotalSize(sizes: readonly number[]): void {
  if (sizes.length > 1 && sum(sizes) > LIMITS.fileBytes)
    throw new InputError(
      `The files have ${Math.ceil(sum(sizes) / 1e6)} MB together, and the limit is 200 MB. Take fewer at a time.`,
    );
}

/** Those that stand in more than one of the lists. */
function inSeveral(lists: readonly (string | undefined)[][]): Set<string | undefined> {
  const seen = new Set<string | undefined>();
  return new Set(lists.flatMap(unique).filter((one) => one !== undefined && seen.size === seen.add(one).size));
}

/** The rows, each with its `file`. An id or a conversation that several files use gets its file's name before it. */
export function joinedRows(parts: readonly Pick<Part, 'name' | 'samples'>[]): Sample[] {
  if (parts.length === 1) return parts[0]?.samples ?? [];
  if (sum(parts.map(({ samples }) => samples.length)) > LIMITS.rows)
    throw new InputError('The files have more than 200,000 rows together, which is the limit. Take fewer at a time.');
  const [areIdsShared, conversations] = [
    inSeveral(parts.map(({ samples }) => samples.map(({ id }) => id))).size > 0,
    inSeveral(parts.map(({ samples }) => samples.map(({ conversation }) => conversation))),
  ];
  return parts.flatMap(({ name, samples }) =>
    samples.map(({ id, conversation, extra, ...rest }) => ({
      id: areIdsShared ? `${name}:${id}` : id,
      ...rest,
      ...(conversation !== undefined && {
        conversation: conversations.has(conversation) ? `${name}:${conversation}` : conversation,
      }),
      extra: { file: name, ...extra },
    })),
  );
}

/** The data set of some files, which holds `samples`: all their rows, or a sample of them. */
export async function describeParts(parts: readonly Part[], samples: Sample[]): Promise<Dataset> {
  const [first, ...others] = parts;
  if (!first) throw new InputError('None of the files could be read.');
  const mapping = Object.assign({}, ...parts.toReversed().map((part) => part.mapping)) as Part['mapping'];
  const all = sum(parts.map((part) => part.samples.length));
  const hashes = parts.map((part) => part.sha256);
  const hash = hashes.length > 1 ? sha256(hashes.join()) : Promise.resolve(first.sha256);
  const dataset = await describeDataset(new Blob(), first.name, { samples, mapping }, hash);
  const more = others.length ? ` and ${others.length} more` : '';
  return {
    ...dataset,
    name: dataset.name + more,
    file: { ...dataset.file, name: first.name + more, bytes: sum(parts.map(({ bytes }) => bytes)) },
    ...(samples.length < all && { sampledFrom: all }),
  };
}
