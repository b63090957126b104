import type { Dataset, Setup } from '../core/run';
import { portsNeeded } from './plan';

/** Says which of a run's models do not know the data's language. */
export function languageWarning({ foreignShare }: Pick<Dataset, 'foreignShare'>, setup: Setup): string | undefined {
  const ports = foreignShare >= 0.1 ? portsNeeded(setup) : [];
  const faults = [
    ports.includes('entailer') &&
      'Quick mode’s claim checker was trained on English, and errs much more often in other languages; a judge reads them better.',
    ports.includes('embedder') &&
      !setup.embedder.includes('multilingual') &&
      'The English embedder does not know other languages; choose the multilingual one.',
  ].filter(Boolean);
  return faults.length ? `Some of these rows are not in English. ${faults.join(' ')}` : undefined;
}
