import type { Recipe } from './lab';
import type { MetricGroup } from './metric';
import type { PluginRecord } from './plugin';
import type { CheckerName, Method, ModelRecord, Port } from './ports';
import type { Profile } from './profile';
import type { Handout } from './review';
import type { Rubric } from './rubric';
import type { Rule } from './rules';
import type { Field } from './sample';
import type { Mode } from './score';
import type { Topic } from './topics';

export interface Dataset {
  id: string;
  name: string;
  createdAt: number;
  file: { name: string; bytes: number; sha256: string };
  rowCount: number;
  /** Set where the rows are a sample: of how many. */
  sampledFrom?: number;
  /** In how many rows each field is filled. */
  filled: Partial<Record<Field, number>>;
  /** The columns that each field came from. */
  mapping: Partial<Record<Field | 'id', string[]>>;
  /** Other columns to show beside the scores: people's labels, or another tool's scores. */
  kept: Record<string, 'label' | 'score'>;
  /** What the label column is about, if it is not every score; and whether 1, yes and true stand for a fault there. */
  labels?: { about?: MetricGroup; yesIsBad?: boolean };
  /** The mean size of a row's texts, for estimates. */
  tokens: { answer: number; contexts: number; reference: number };
  /** The share of rows that are not in English. */
  foreignShare: number;
  /** The share of rows in each other language, by its code. */
  languages?: Record<string, number>;
  /** For a data set that sets two runs' answers against each other: their ids, A's first. */
  versus?: [string, string];
  /** The data sets whose text it copies. It is deleted with any of them. */
  copies?: string[];
  /** For a data set made in the document lab: how. */
  recipe?: Recipe;
  /** For answers that were asked of an assistant: the data set or test set of the questions, and the key under which replies are kept. */
  asked?: { from: string; attempt: string; tries?: number };
}

export interface MetricChoice {
  id: string;
  version: number;
  mode: Mode;
  /** Every option's value, the threshold included. */
  options: Record<string, number>;
  /** What the checker learned from the team's labels. */
  profile?: Profile;
}

/** Everything that decides a run's scores. */
export interface Setup {
  metrics: MetricChoice[];
  /** The users' own rubrics among the metrics, as they were when the run began. */
  rubrics: Rubric[];
  /** The same, of their rules. */
  rules?: Rule[];
  /** The metrics that a program gave as functions. Their code is not stored. */
  plugins?: PluginRecord[];
  method: Method;
  embedder: string;
  /** The trained model of quick mode. Absent if the run loads none, and in runs from before there was a choice. */
  checker?: CheckerName;
  /** Set when the rows that are not in English go to the multilingual checker instead. */
  byLanguage?: true;
  judge?: string;
  /** The SHA-256 of each document that the assistant searches, where the user gave them. */
  documents?: string[];
  /** Whether any row of the data has an answer. */
  hasAnswers?: boolean;
}

export interface Run {
  id: string;
  datasetId: string;
  /** The SHA-256 of the imported file. */
  dataHash: string;
  name: string;
  createdAt: number;
  appVersion: string;
  setup: Setup;
  /** Decides the order of the rows. */
  seed: number;
  /** How many rows it takes, from the start of that order; fewer than the data set has, in a trial. */
  size: number;
  /** The rows that a trial takes, where they were drawn by conversation. */
  sample?: number[];
  /** The name under which it is gathered with other runs, to be followed over time. */
  assistant?: string;
  /** `running` is also the state of a run whose tab was closed. */
  state: 'running' | 'paused' | 'halted' | 'cancelled' | 'finished';
  /** Why it halted. */
  fault?: string;
  models: Partial<Record<Port, ModelRecord>>;
  /** Its questions by topic, once they have been grouped. */
  topics?: Topic[];
  /** Set on a run that is itself a sample for a reviewer. */
  handout?: Handout;
  /** The samples of it that have been given to reviewers. */
  handedOut?: Handout[];
}

export const isDemo = ({ id }: Pick<Run, 'id'>): boolean => id.startsWith('demo-');

/** A run, with when its data set was brought in. */
type Dated = { run: Run; broughtAt?: number };

/** The older answers first, even where they were scored again today. */
export const byAgeOfAnswers = (a: Dated, b: Dated): number =>
  (a.broughtAt ?? 0) - (b.broughtAt ?? 0) || a.run.createdAt - b.run.createdAt;
