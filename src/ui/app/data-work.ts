import type { Hasher } from '../../core/hash';
import { Bridge } from '../../workers/bridge';
import type { DataApi } from '../../workers/data';
import url from '../../workers/data?worker&url';
import type { Doing } from './task.svelte';

export const dataWorker = (): Bridge<DataApi> => new Bridge<DataApi>(url);

/** Does one job in a worker of its own, whose end frees the job's memory and is how it is cancelled. */
export function dataWork<Name extends keyof DataApi>(
  name: Name,
  input: Parameters<DataApi[Name]>[0],
  { report, signal }: Doing,
): Promise<Awaited<ReturnType<DataApi[Name]>>> {
  signal.throwIfAborted();
  const worker = dataWorker();
  return worker.call(name, input, report, signal).finally(() => worker.stop());
}

/** Hashing a model's weights would hold up the page for a second. */
export const hasher =
  (doing: Doing): Hasher =>
  (file) =>
    dataWork('hashOf', file, doing);
