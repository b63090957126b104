import { wentWrong } from '../../analysis/fix-first';
import { verdictsOf } from '../../analysis/verdict';
import { InputError, messageOf } from '../../core/errors';
import type { Span } from '../../core/evidence';
import type { CallCache, Port } from '../../core/ports';
import type { Setup } from '../../core/run';
import type { Sample } from '../../core/sample';
import type { Mode } from '../../core/score';
import { cachedModels, memoryCache } from '../../evaluation/cached-models';
import { withFeedback } from '../../evaluation/cells';
import { Evaluator } from '../../evaluation/evaluator';
import { checkMode, CHECK_ANSWERS } from '../../evaluation/judge-check';
import { checkSameCheckers } from '../../evaluation/checker-choice';
import { checkSameJudge } from '../../evaluation/judge-identity';
import { continueRun, type ResultStore } from '../../evaluation/runner';
import { topicsOf } from '../../evaluation/topics';
import { knowledgeBaseOf } from '../../lab/knowledge-base';
import type { Surroundings } from '../../models/browser/platform';
import { rowsAtOnce } from '../../models/source';
import { storedCalls } from '../../storage/calls';
import { getSample, getSamples } from '../../storage/datasets';
import { LAB_CALLS, listDocuments } from '../../storage/lab';
import { holdingRuns } from '../../storage/locks';
import { announce } from '../../storage/tab-messages';
import { changeCell, getAllBriefs, getCells, saveCells, updateRun } from '../../storage/runs';
import type { Report } from '../bridge';
import { runWithDataset } from '../data/stored-runs';
import { modelsFor, inModelQueue, type WithSurroundings } from './model-access';
import type { ServerWatch } from '../../models/judge/chat-server';
import type { Speeds } from '../../evaluation/estimate';

const LOADING: Record<Port, string> = {
  entailer: 'Loading the claim checker',
  foreignEntailer: 'Loading the checker for other languages',
  embedder: 'Loading the embedder',
  judge: 'Loading and testing the judge',
};

let pausing = new AbortController();

function evaluatorFor(
  setup: Setup,
  place: Surroundings,
  report: Report,
  behind?: CallCache,
  watch?: ServerWatch,
): Promise<Evaluator> {
  const onWaiting = (stage?: string): void => report({ stage: stage ?? LOADING.judge });
  return inModelQueue(() =>
    new Evaluator(setup, modelsFor(setup, place, watch ?? { onWaiting }), memoryCache(behind)).load((port) =>
      report({ stage: LOADING[port] }),
    ),
  );
}

async function groupByTopic({ runId, place }: WithSurroundings<{ runId: string }>, report: Report): Promise<void> {
  const { run, dataset } = await runWithDataset(runId);
  const verdicts = verdictsOf(await getAllBriefs(runId, dataset.rowCount), run.setup);
  if ((dataset.filled.question ?? 0) < 2 || !verdicts.some(wentWrong)) return;
  const { embedder } = cachedModels(modelsFor(run.setup, place), memoryCache(storedCalls(dataset.id)));
  const [samples, stage] = [await getSamples(dataset.id), 'Grouping the questions by topic'];
  const topics = await inModelQueue(() =>
    topicsOf(
      samples,
      embedder,
      (row) => wentWrong(verdicts[row]),
      (share) => report({ stage, share }),
    ),
  );
  await updateRun(runId, { topics });
}

async function documentsFor(setup: Setup, place: Surroundings, report: Report) {
  const wanted = new Set(setup.documents);
  if (!wanted.size) return undefined;
  const documents = (await listDocuments()).filter(({ sha256 }) => wanted.has(sha256));
  if (documents.length < wanted.size)
    throw new InputError('Some of the documents that it searches are no longer here. Add them again.');
  const { embedder } = cachedModels(modelsFor(setup, place), storedCalls(LAB_CALLS.index));
  return inModelQueue(() =>
    knowledgeBaseOf(documents, embedder, (done, total) =>
      report({ stage: 'Indexing the documents', share: done / total }),
    ),
  );
}

async function work(runId: string, retry: boolean, place: Surroundings, report: Report): Promise<Speeds> {
  const { run, dataset } = await runWithDataset(runId);
  const store: ResultStore = {
    briefs: () => getAllBriefs(runId, dataset.rowCount),
    sample: (row) => getSample(dataset.id, row),
    cells: (row) => getCells(runId, row),
    save: (row, cells) => saveCells(runId, row, cells),
  };
  try {
    await updateRun(runId, { state: 'running', fault: undefined });
    // An earlier worker may have died between saving a row and announcing it.
    announce({ about: 'results', runId });
    let isScoring = false;
    const onWaiting = (stage?: string): void =>
      report({ stage: stage ?? (isScoring ? 'Scoring' : LOADING.judge), isScoring });
    const evaluator = await evaluatorFor(run.setup, place, report, storedCalls(dataset.id), {
      onWaiting,
      signal: pausing.signal,
    });
    checkSameJudge(run.models.judge, evaluator.records.judge);
    checkSameCheckers(run.models, evaluator.records);
    await updateRun(runId, { models: evaluator.records });
    evaluator.documents = await documentsFor(run.setup, place, report);
    isScoring = true;
    onWaiting();
    const width = rowsAtOnce(run.setup, place.judgeServer);
    const finished = await continueRun(run, evaluator, store, {
      width,
      retry,
      signal: pausing.signal,
      withModels: width > 1 ? undefined : inModelQueue,
    });
    if (finished && evaluator.records.embedder) await groupByTopic({ runId, place }, report);
    await updateRun(runId, { state: finished ? 'finished' : 'paused' });
    return evaluator.speedometer.speeds(run.setup);
  } catch (error) {
    // A full disk can refuse this too; the page still hears the cause.
    await updateRun(runId, { state: 'halted', fault: messageOf(error) }).catch(() => undefined);
    throw error;
  }
}

export const runScoring = {
  run({ runId, retry, place }: WithSurroundings<{ runId: string; retry: boolean }>, report: Report): Promise<Speeds> {
    pausing = new AbortController();
    return holdingRuns([runId], () => work(runId, retry, place, report));
  },

  groupByTopic,

  /** The run stops after the cell in hand. */
  pause: (): void => pausing.abort(),

  /** Scores one row, and stores nothing. */
  async score({ sample, setup, place }: WithSurroundings<{ sample: Sample; setup: Setup }>, report: Report) {
    const evaluator = await evaluatorFor(setup, place, report);
    report({ stage: 'Checking' });
    return { cells: await inModelQueue(() => evaluator.scoreRow(sample)), models: evaluator.records };
  },

  /** Has the judge give its reasons, and keeps them with the row's evidence. */
  async explain(
    {
      runId,
      row,
      metric,
      claim,
      judge,
      place,
    }: WithSurroundings<{ runId: string; row: number; metric: string; claim?: Span; judge: string }>,
    report: Report,
  ) {
    const { run, dataset } = await runWithDataset(runId);
    const setup = { ...run.setup, judge };
    const [sample, { [metric]: cell }] = [await getSample(dataset.id, row), await getCells(runId, row)];
    report({ stage: 'The judge is writing' });
    const source = modelsFor(setup, place);
    const evaluator = new Evaluator(setup, source, memoryCache());
    await inModelQueue(async () => {
      checkSameJudge(run.models.judge, (await source.judge()).record);
      const feedback = cell && (await evaluator.explain(sample, metric, cell, claim));
      if (feedback) await changeCell(runId, row, metric, (latest) => withFeedback(latest, [feedback]));
    });
  },

  check({ mode, setup, place }: WithSurroundings<{ mode: Mode; setup: Setup }>, report: Report) {
    report({ stage: LOADING[mode === 'judge' ? 'judge' : 'entailer'] });
    const onClaim = (done: number): void =>
      report({
        stage: mode === 'judge' ? 'Asking the judge' : 'Asking quick mode',
        share: done / CHECK_ANSWERS.length,
      });
    return inModelQueue(() => checkMode(modelsFor(setup, place), mode, setup.checker, onClaim));
  },
};
