import type { Evidence, FeedbackEvidence, Span } from './evidence';
import type { Port, Ports } from './ports';
import type { Field, Sample, SampleWith } from './sample';
import type { Briefs, Mode } from './score';

export const GROUP_NAMES = {
  grounding: 'Grounding',
  answer: 'Answer quality',
  retrieval: 'Retrieval',
  conversation: 'Conversations and tools',
  rules: 'Rules',
  rubric: 'Rubrics',
  overall: 'Combined',
};

export type MetricGroup = keyof typeof GROUP_NAMES;

/** The one description of a metric, shown in the app and written to the docs. */
export interface About {
  title: string;
  asks: string;
  method: string;
  /** How the quick form differs, where it is a weaker method. */
  weakerInQuick?: string;
  example: string;
  blindSpots: string;
  versusRagas?: string;
}

export interface Scale {
  min: number;
  max: number;
  better: 'higher' | 'lower' | 'neither';
  threshold: number;
}

export const UNIT_SCALE: Scale = { min: 0, max: 1, better: 'higher', threshold: 0.5 };

export interface OptionSpec {
  label: string;
  value: number;
  min: number;
  max: number;
  /** 0 or 1, shown as a check box. */
  isSwitch?: boolean;
}

export type Options<Name extends string = string> = Record<Name | 'threshold', number>;

/** What a metric makes of its measurement. Unless it says otherwise, the threshold decides `pass`. */
export interface Reading {
  value: number;
  evidence: Evidence[];
  parts?: Record<string, number>;
  band?: string;
  pass?: boolean;
}

/**
 * `checker` stands for whichever models check claims in the run's mode. `sorter` is for a metric that only tells claims from
 * refusals: it uses the run's checker if there is one, and does without otherwise.
 */
export type Use = Port | 'checker' | 'sorter';

/** What a metric that is made of others is scored from. */
export interface Derivation {
  scores: Briefs;
  /** The metric's version when the run began. */
  version: number;
  /** Whether the data has answers, so that a row without one has failed to answer. */
  hasAnswers: boolean;
}

export interface Metric<Measurement = unknown, Needed extends Field = never, Option extends string = string> {
  id: string;
  /** Rises with the prompt or formula; runs compare only at equal versions. */
  version: number;
  /** The oldest version whose stored measurements `score` can read. By default, only this one's. */
  rescoresFrom?: number;
  group: MetricGroup;
  about: About;
  scale: Scale;
  needs: readonly Field[];
  /** Besides `needs`, all the fields of at least one of these. */
  needsOneOf?: readonly (readonly Field[])[];
  /** The modes that can score it, and what each uses. */
  uses: Partial<Record<Mode, Use[]>>;
  options?: Record<Option, OptionSpec>;
  /** For a metric made of others: their ids. Its measurement is `Derivation`, and `measure` is not called. */
  derivedFrom?: readonly string[];
  /** Asks the models. The result is stored, so it must be plain data. Throws `Skip` or `CellFailure`. */
  measure(sample: SampleWith<Needed>, ports: Ports): Promise<Measurement>;
  /** Pure, so that a new weight or threshold costs no model call. */
  score(measurement: Measurement, options: Options<Option>): Reading;
  /** Has the judge give its reasons, for the whole row or for one claim. */
  explain?(sample: Sample, measurement: Measurement, ports: Ports, claim?: Span): Promise<FeedbackEvidence>;
}

/** Checks a metric's parts against each other, then forgets their types so that metrics fit in one list. */
export function defineMetric<Measurement, Needed extends Field = never, Option extends string = never>(
  metric: Metric<Measurement, Needed, Option> & { needs: readonly Needed[] },
): Metric {
  return metric as Metric;
}
