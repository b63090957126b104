import { count } from '../../analysis/wording';
import { NO_ANSWER, type Answered } from '../../core/assistant';
import { sha256 } from '../../core/hash';
import { at, grouped } from '../../core/lists';
import type { Dataset } from '../../core/run';
import { extraText, type Sample } from '../../core/sample';
import { sampleOf } from '../../core/test-set';
import { askAll, questionsOf } from '../../evaluation/ask-assistant';
import { testSetFileName } from '../../export/test-set';
import { describeDataset } from '../../import/dataset';
import { Recall } from '../../import/logs/recall';
import { placeTurns } from '../../import/rows/conversation-fields';
import { withoutLabRetrieval } from '../../lab/pipeline';
import { askThroughServer } from '../../models/browser/local-server';
import { storedCalls } from '../../storage/calls';
import { existing } from '../../storage/database';
import { getDataset, getSamples, saveDataset } from '../../storage/datasets';
import { getTestSet } from '../../storage/test-sets';
import type { Report } from '../bridge';

export interface AskingJob {
  /** Of a data set or a test set. */
  datasetId: string;
  /** Replies are kept under it, so the same attempt goes on where it stopped, and another asks afresh. */
  attempt: string;
  /** How many times each question is asked. */
  tries?: number;
  name: string;
  base: string;
  concurrency: number;
}

async function questionsIn(
  id: string,
  tries?: number,
): Promise<Pick<Dataset, 'recipe'> & { name: string; questions: Sample[] }> {
  const set = await getTestSet(id);
  if (set) return { name: testSetFileName(set.name), questions: questionsOf(set.cases.map(sampleOf), tries) };
  const { file, recipe } = existing(await getDataset(id), 'data set');
  return { name: file.name, recipe, questions: questionsOf(await getSamples(id), tries) };
}

export const assistantQuestions = {
  /** Why rows of a data set got no answer, the commonest reason first. */
  async whyUnanswered(datasetId: string): Promise<{ reason: string; rows: number }[]> {
    const unanswered = (await getSamples(datasetId)).filter(({ answer }) => answer === undefined);
    return [...grouped(unanswered, (sample) => extraText(sample, 'error').replace(NO_ANSWER, '').trim())]
      .flatMap(([reason, { length }]) => (reason ? [{ reason, rows: length }] : []))
      .sort((a, b) => b.rows - a.rows);
  },

  /** Stores a new data set: this one's questions, with the assistant's answers. */
  async askAssistant(
    { datasetId, attempt, tries, name, base, concurrency }: AskingJob,
    report: Report,
  ): Promise<Dataset> {
    const [source, calls] = [await questionsIn(datasetId, tries), storedCalls(datasetId)];
    const [{ questions }, samples] = [source, [] as Sample[]];
    // A test set can be edited between two parts of one attempt.
    const keyOf = (row: number): Promise<string> => sha256(`${attempt} ${row} ${at(questions, row).question}`);
    const tell = (): void =>
      report({
        stage: `Asking: ${count(samples.length)} of ${count(questions.length)}`,
        share: samples.length / questions.length,
      });
    tell();
    const rows = askAll(questions, {
      assistant: (asked) => askThroughServer(base, asked),
      concurrency,
      newRecollection: () => new Recall(),
      kept: async (_, row) => (await calls.get([await keyOf(row)]))[0] as Answered | undefined,
      onAnswered: async (answered, row) => 'answer' in answered && calls.put([[await keyOf(row), answered]]),
    });
    for await (const sample of rows) {
      samples.push(source.recipe ? withoutLabRetrieval(sample, at(questions, samples.length)) : sample);
      tell();
    }
    placeTurns(samples, false);
    const described = await describeDataset(new Blob(samples.map((sample) => JSON.stringify(sample))), source.name, {
      samples,
      mapping: {},
    });
    const dataset: Dataset = { ...described, name, asked: { from: datasetId, attempt, tries } };
    await saveDataset(dataset, samples);
    return dataset;
  },
};
