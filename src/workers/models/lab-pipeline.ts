import { variantName } from '../../analysis/run-facts';
import { count } from '../../analysis/wording';
import { InputError } from '../../core/errors';
import { sha256 } from '../../core/hash';
import type { LabSettings, Recipe, Retrieval } from '../../core/lab';
import { at, inTurn } from '../../core/lists';
import type { Models, Port } from '../../core/ports';
import type { Dataset } from '../../core/run';
import type { Sample } from '../../core/sample';
import { cachedModels } from '../../evaluation/cached-models';
import { inOrder, rowOrder } from '../../evaluation/order';
import { describeDataset } from '../../import/dataset';
import { chunksOf } from '../../lab/chunks';
import { answered, draftQuestion, labRow } from '../../lab/pipeline';
import { buildIndex, type Index } from '../../lab/search';
import { rowsAtOnce } from '../../models/source';
import { storedCalls } from '../../storage/calls';
import { existing } from '../../storage/database';
import { getDataset, getSamples, listDatasets, saveDataset } from '../../storage/datasets';
import { addToLab, forgetAnswers, LAB_CALLS, listDocuments, listQuestions } from '../../storage/lab';
import type { Report } from '../bridge';
import { modelsFor, inModelQueue, type WithSurroundings } from './model-access';

const DRAFT_TOKENS = 150;

/** The last index is kept, so that a search or a new k costs no indexing. */
let latest: { key: string; index: Index } | undefined;

async function indexFor({ chunkSize, retriever, embedder, place }: WithSurroundings<Retrieval>, report: Report) {
  const documents = await listDocuments();
  if (!documents.length) throw new InputError('Add some documents first.');
  const hash = await sha256(documents.map((document) => document.sha256).join());
  const key = JSON.stringify([hash, documents.map(({ name }) => name), chunkSize, retriever, embedder]);
  if (latest?.key !== key) {
    report({ stage: 'Splitting the documents' });
    const [chunks, source] = [chunksOf(documents, chunkSize), modelsFor({ embedder }, place)];
    const onChunk = (done: number): void =>
      report({ stage: `Indexing: ${count(done)} of ${count(chunks.length)} chunks`, share: done / chunks.length });
    const index = await buildIndex(
      chunks,
      retriever,
      cachedModels(source, storedCalls(LAB_CALLS.index)).embedder,
      onChunk,
    );
    latest = { key, index };
  }
  return {
    index: latest.index,
    documents: { count: documents.length, chunks: latest.index.chunks.length, sha256: hash },
  };
}

async function collected(rows: AsyncIterable<Sample>, total: number, stage: string, report: Report): Promise<Sample[]> {
  const samples: Sample[] = [];
  for await (const sample of rows)
    report({ stage: `${stage}: ${count(samples.push(sample))} of ${count(total)}`, share: samples.length / total });
  return samples;
}

async function stored(samples: Sample[], name: string, recipe: Recipe): Promise<Dataset> {
  const described = await describeDataset(new Blob([JSON.stringify(samples)]), name, { samples, mapping: {} });
  const dataset = { ...described, name, recipe };
  await saveDataset(dataset, samples);
  await forgetAnswers();
  return dataset;
}

async function make(settings: WithSurroundings<LabSettings>, report: Report): Promise<Dataset> {
  const { place, ...recipe } = settings;
  const [judge, questions] = [recipe.generator?.id, (await listQuestions()).map(([, question]) => question)];
  if (!questions.length) throw new InputError('Add some questions first.');
  const { index, documents } = await indexFor(settings, report);
  const source = modelsFor({ embedder: recipe.embedder, judge }, place);
  report({ stage: 'Loading the models' });
  const ports = [recipe.retriever !== 'bm25' && 'embedder', judge && 'judge'].filter(Boolean) as Port[];
  const models = await inTurn(ports, async (port) => (await source[port]()).record);

  const { judge: generator } = cachedModels(source, storedCalls(LAB_CALLS.answers));
  const rows = inOrder(questions.entries(), rowsAtOnce({ judge }, place.judgeServer), ([row, asked]) =>
    labRow(String(row + 1), asked, index, recipe, generator),
  );
  const samples = await collected(rows, questions.length, judge ? 'Answering' : 'Retrieving', report);
  const made = {
    ...recipe,
    documents,
    models,
    generatedQuestions: questions.filter(({ generated }) => generated).length,
  };
  const earlier = (await listDatasets()).toReversed().flatMap(({ recipe }) => recipe ?? []);
  return stored(samples, variantName(made, earlier), made);
}

/** A new data set, in which the rows that got no answer have been put to the same model again. */
async function answerAgain({ datasetId, place }: WithSurroundings<{ datasetId: string }>, report: Report) {
  const { name, recipe } = existing(await getDataset(datasetId), 'data set');
  if (!recipe?.generator) throw new InputError('No model answered these questions in the lab.');
  const { id: judge, prompt } = recipe.generator;
  report({ stage: 'Loading the models' });
  const source = modelsFor({ embedder: recipe.embedder, judge }, place);
  const [present, earlier] = [(await source.judge()).record.id, recipe.models.at(-1)?.id];
  if (present !== earlier)
    throw new InputError(`The other answers are by ${earlier}, and the model is now ${present}. Make a new data set.`);
  const { judge: generator } = cachedModels(source, storedCalls(LAB_CALLS.answers));
  const samples = await getSamples(datasetId);
  const rows = inOrder(samples, rowsAtOnce({ judge }, place.judgeServer), async (sample) =>
    sample.answer === undefined ? answered(sample, prompt, generator) : sample,
  );
  const again = ', asked again';
  return stored(await collected(rows, samples.length, 'Answering', report), name.replace(again, '') + again, recipe);
}

async function draft(wanted: number, model: Models['judge'], report: Report): Promise<number> {
  const used = new Set((await listQuestions()).flatMap(([, { gold = [] }]) => gold));
  const passages = chunksOf(await listDocuments(), DRAFT_TOKENS).flatMap(({ text }) => (used.has(text) ? [] : [text]));
  if (!passages.length) throw new InputError('There is no passage left to draft from. Add more documents.');
  let drafted = 0;
  // A weak model spoils some, so up to twice as many passages are tried.
  for (const position of rowOrder(passages.length, used.size).slice(0, 2 * wanted)) {
    report({ stage: `Drafting: ${drafted} of ${wanted}`, share: drafted / wanted });
    const question = await draftQuestion(at(passages, position), model);
    if (question && (drafted += (await addToLab([], [question])).questions) === wanted) break;
  }
  return drafted;
}

export const labPipeline = {
  makeDataset: (settings: WithSurroundings<LabSettings>, report: Report): Promise<Dataset> =>
    inModelQueue(() => make(settings, report)),

  answerAgain: (input: WithSurroundings<{ datasetId: string }>, report: Report): Promise<Dataset> =>
    inModelQueue(() => answerAgain(input, report)),

  search: ({ question, ...retrieval }: WithSurroundings<Retrieval & { question: string }>, report: Report) =>
    inModelQueue(async () =>
      (await (await indexFor(retrieval, report)).index.search(question, retrieval.k)).map(({ id, text }) => ({
        id,
        text,
      })),
    ),

  /** Saves each question as it is written, and gives how many there were. */
  draftQuestions(
    { wanted, judge, place }: WithSurroundings<{ wanted: number; judge: string }>,
    report: Report,
  ): Promise<number> {
    report({ stage: 'Loading the model' });
    return inModelQueue(async () =>
      draft(wanted, (await modelsFor({ embedder: '', judge }, place).judge()).model, report),
    );
  },
};
