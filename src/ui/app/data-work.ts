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
  const worker = dataWorker();
  signal.addEventListener('abort', () => worker.stop());
  return worker.call(name, input, report).finally(() => worker.stop());
}
