import { InputError } from '../../core/errors';
import type { LabDocument, LabQuestion, LabSettings, Retrieval } from '../../core/lab';
import type { Setup } from '../../core/run';
import { chooseMetrics } from '../../evaluation/plan';
import { checkPrompt, DEFAULT_PROMPT } from '../../lab/prompts';
import { EMBEDDER } from '../../models/catalogue';
import { listDocuments, listQuestions } from '../../storage/lab';
import { listen } from '../../storage/news';
import { library } from '../app/library.svelte';
import { models } from '../app/models.svelte';

export const BOUNDS = { chunkSize: { min: 30, max: 2000 }, k: { min: 1, max: 20 } };

/** What is on the lab's bench: the stored documents and questions, and the settings of the next variant. */
class Bench {
  documents = $state.raw<Omit<LabDocument, 'text'>[]>([]);
  questions = $state.raw<[key: number, question: LabQuestion][]>([]);
  retrieval = $state<Retrieval>({ chunkSize: 400, retriever: 'embeddings', k: 3, embedder: EMBEDDER.id });
  answers = $state(false);
  prompt = $state(DEFAULT_PROMPT);

  constructor() {
    const recipe = library.datasets.find((dataset) => dataset.recipe)?.recipe;
    if (recipe) this.adopt(recipe);
    listen(({ about }) => (about === 'lab' || about === 'lists') && void this.refresh());
    void this.refresh();
  }

  private async refresh(): Promise<void> {
    const [documents, questions] = await Promise.all([listDocuments(), listQuestions()]);
    [this.documents, this.questions] = [documents.map(({ sha256, name }) => ({ sha256, name })), questions];
  }

  adopt({ chunkSize, retriever, k, embedder, generator }: LabSettings): void {
    [this.retrieval, this.answers, this.prompt] = [
      { chunkSize, retriever, k, embedder },
      generator !== undefined,
      generator?.prompt ?? this.prompt,
    ];
  }

  /** A set-up that needs the same models, since downloads are offered by set-up. */
  needing({ embeds = this.retrieval.retriever !== 'bm25', writes = this.answers } = {}): Setup {
    const ids = [...(embeds ? ['semantic_similarity'] : []), ...(writes ? ['rubric'] : [])];
    return {
      metrics: chooseMetrics(ids, () => 'judge'),
      rubrics: [],
      method: {},
      embedder: this.retrieval.embedder,
      judge: writes ? models.judge : undefined,
    };
  }

  /** Throws if one is out of bounds. */
  settings(writes = this.answers): LabSettings {
    for (const [name, label] of [
      ['chunkSize', 'The chunk size'],
      ['k', 'The number of passages'],
    ] as const) {
      const [value, { min, max }] = [this.retrieval[name], BOUNDS[name]];
      if (!Number.isInteger(value) || value < min || value > max)
        throw new InputError(`${label} must be a whole number from ${min} to ${max}.`);
    }
    if (writes) checkPrompt(this.prompt);
    return {
      ...$state.snapshot(this.retrieval),
      ...(writes && { generator: { id: models.judge ?? '', prompt: this.prompt } }),
    };
  }
}

export const bench = new Bench();
