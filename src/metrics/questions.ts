// The few plain questions that a run asks unless told otherwise, and the metrics that answer each.
import type { Field } from '../core/sample';

export interface Question {
  title: string;
  text: string;
  /** The first that a run has stands for the question. */
  metrics: string[];
}

export const QUESTIONS: readonly Question[] = [
  { title: 'Is it grounded?', text: 'Finds claims that the sources do not back.', metrics: ['grounded'] },
  { title: 'Is it right?', text: 'Compares each answer with its reference answer.', metrics: ['answer_match'] },
  {
    title: 'Does it answer?',
    text: 'Finds answers that miss the question, and refusals that the passages do not call for.',
    metrics: ['answer_relevance', 'declined'],
  },
  {
    title: 'Did the search find it?',
    text: 'Shows whether the passages held what was needed.',
    metrics: ['search_sufficiency', 'recall_at_k'],
  },
  {
    title: 'Did the tools do what it says?',
    text: 'Holds each claimed action against the calls, and the calls against any that were expected.',
    metrics: ['unbacked_action', 'tool_call_f1', 'tool_arguments', 'tools_worked'],
  },
];

/** A log without calls would have every action flagged, and without expected calls an argument's origin is a guess. */
export const WORTH_IT_WITH: Partial<Record<string, Field>> = {
  declined: 'question',
  unbacked_action: 'tool_calls',
  tool_arguments: 'reference_tool_calls',
  goal_reached: 'expected_outcome',
};
