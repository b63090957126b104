import type { Dataset, Run, Setup } from '../core/run';
import { APP_VERSION } from '../core/version';

export function newRun(dataset: Dataset, setup: Setup, size = dataset.rowCount): Run {
  const isJudged = setup.metrics.some(({ mode }) => mode === 'judge');
  return {
    id: crypto.randomUUID(),
    datasetId: dataset.id,
    dataHash: dataset.file.sha256,
    name: `${size < dataset.rowCount ? 'Trial' : isJudged ? 'Judged run' : 'Quick run'} of ${dataset.name}`,
    createdAt: Date.now(),
    appVersion: APP_VERSION,
    setup: { ...setup, hasAnswers: Boolean(dataset.filled.answer) },
    // From the data, so that two runs of one file take its rows in the same order.
    seed: parseInt(dataset.file.sha256.slice(0, 8), 16),
    size,
    state: 'running',
    models: {},
  };
}
