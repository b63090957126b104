import { sum } from '../../core/lists';
import { holdings } from './files';

export interface Readiness {
  files: number;
  /** Each file that would be needed with no network, and is not there. */
  missing: string[];
}

/** Asks the service worker which of the app's files it has, having it fetch any that it lacks. */
async function appReadiness(): Promise<Readiness> {
  const worker = (await navigator.serviceWorker?.getRegistration())?.active;
  if (!worker) return { files: 0, missing: ['the app itself, which the browser has not stored yet'] };
  const { port1, port2 } = new MessageChannel();
  worker.postMessage('check', [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }: MessageEvent<Readiness>) => resolve(data)));
}

/** Looks for each file of the app, of the `required` models, and of every other stored model. */
export async function offlineReadiness(required: readonly string[]): Promise<Readiness> {
  const [app, held] = [await appReadiness(), await holdings()];
  const kept = held.flatMap(({ manifest, isInMemory }) => (manifest && !isInMemory ? [manifest] : []));
  const lost = held.flatMap(({ id, lost: paths }) => paths.map((path) => `${id}/${path}`));
  const absent = required.filter(
    (id) => !kept.some((model) => model.id === id) && !lost.some((path) => path.startsWith(id)),
  );
  return {
    files: app.files + sum(kept.map(({ files }) => Object.keys(files).length)),
    missing: [...app.missing, ...absent, ...lost],
  };
}
