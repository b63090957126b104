import { InputError } from '../../core/errors';
import type { LabDocument, LabQuestion, LabSettings, Retrieval } from '../../core/lab';
import type { Setup } from '../../core/run';
import { chooseMetrics } from '../../evaluation/plan';
import { checkPrompt, DEFAULT_PROMPT } from '../../lab/prompts';
import { EMBEDDER } from '../../models/catalogue';
import { listDocuments, listQuestions } from '../../storage/lab';
import { listen } from '../../storage/tab-messages';
import { draftOf } from '../app/drafts.svelte';
import { library } from '../app/library.svelte';
import { models } from '../app/models.svelte';

export const BOUNDS = { chunkSize: { min: 30, max: 2000 }, k: { min: 1, max: 20 } };

const USUAL: Retrieval = { chunkSize: 400, retriever: 'embeddings', k: 3, embedder: EMBEDDER.id };

interface Choices {
  retrieval: Retrieval;
  answers: boolean;
  prompt: string;
}

function choicesOf({ chunkSize, retriever, k, embedder, generator }: LabSettings, prompt = DEFAULT_PROMPT): Choices {
  return {
    retrieval: { chunkSize, retriever, k, embedder },
    answers: Boolean(generator),
    prompt: generator?.prompt ?? prompt,
  };
}

/** What is on the lab's bench: the stored documents and questions, and the settings of the next variant. */
class Bench {
  documents = $state.raw<Omit<LabDocument, 'text'>[]>([]);
  questions = $state.raw<[key: number, question: LabQuestion][]>([]);
  private readonly draft = draftOf('lab', choicesOf(library.datasets.find(({ recipe }) => recipe)?.recipe ?? USUAL));

  get chosen(): Choices {
    return this.draft.value;
  }

  constructor() {
    listen(({ about }) => (about === 'lab' || about === 'lists') && void this.refresh());
    void this.refresh();
  }

  async refresh(): Promise<void> {
    const [documents, questions] = await Promise.all([listDocuments(), listQuestions()]);
    [this.documents, this.questions] = [documents.map(({ sha256, name }) => ({ sha256, name })), questions];
  }

  adopt(settings: LabSettings): void {
    this.draft.value = choicesOf(settings, this.chosen.prompt);
  }

  /** A set-up that needs the same models, since downloads are offered by set-up. */
  needing({ embeds = this.chosen.retrieval.retriever !== 'bm25', writes = this.chosen.answers } = {}): Setup {
    const ids = [...(embeds ? ['semantic_similarity'] : []), ...(writes ? ['rubric'] : [])];
    return {
      metrics: chooseMetrics(ids, () => 'judge'),
      rubrics: [],
      method: {},
      embedder: this.chosen.retrieval.embedder,
      judge: writes ? models.judge : undefined,
    };
  }

  /** Throws if one is out of bounds. */
  settings(writes = this.chosen.answers): LabSettings {
    for (const [name, label] of [
      ['chunkSize', 'The chunk size'],
      ['k', 'The number of passages'],
    ] as const) {
      const [value, { min, max }] = [this.chosen.retrieval[name], BOUNDS[name]];
      if (!Number.isInteger(value) || value < min || value > max)
        throw new InputError(`${label} must be a whole number from ${min} to ${max}.`);
    }
    if (writes) checkPrompt(this.chosen.prompt);
    return {
      ...$state.snapshot(this.chosen.retrieval),
      ...(writes && { generator: { id: models.judge ?? '', prompt: this.chosen.prompt } }),
    };
  }
}

export const bench = new Bench();
