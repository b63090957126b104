import { cached } from '../cached';
import type { Field } from '../../core/sample';
import { NAMES_ABROAD } from './translated-names';

export type Target = Field | 'id';

/** The columns of each field. An empty list means that the field is left out on purpose. */
export type Mapping = Partial<Record<Target, string[]>>;

/** Lower case, and letters and digits only: "Expected answer", `expected_answer` and `expectedAnswer` are one name. */
export const normalName = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

/** The same for the keys of records, of which a file has few, many times over. */
export const normalKey = cached(normalName);

/** For each field: names that surely mean it, then names that do when no surer one is there. */
const NAMES: Record<Target, [sure: string, likely?: string]> = {
  id: ['id', 'query_id question_id row_id sample_id example_id case_id test_id qid uuid'],
  question: [
    'question questions query queries user_input user_query user_question 问题 問題 질문',
    'input inputs prompt instruction q',
  ],
  answer: [
    `answer answers response responses actual_output actual_answer predicted_answer predicted_answers rag_answer rag_answers
     generated_answer generated_answers model_answer llm_answer llm_response answer_a response_a 回答 답변`,
    'output outputs prediction predictions model_responses completion generation reply result a 答案',
  ],
  contexts: [
    `contexts retrieved_contexts retrieved_context retrieval_context retrieved_passages retrieval_results retrieved_documents
     retrieved_docs retrieval_docs retrieved_chunks source_documents 上下文 문맥`,
    'context passages passage documents document docs chunks chunk sources source_nodes',
  ],
  reference: [
    `reference references ground_truth ground_truths ground_truth_answer ground_truth_answers true_answer true_answers truth
     gt_answer expected_output expected_answer expected_response reference_answer reference_answers reference_output
     reference_outputs reference_response reference_responses gold_answer correct_answer ideal_answer 标准答案 参考答案 정답`,
    'expected ideal gold target targets',
  ],
  reference_contexts: [
    'reference_contexts reference_context gold_contexts gold_passages ground_truth_contexts ground_truth_documents',
  ],
  context_ids: [
    'context_ids retrieved_context_ids retrieved_ids retrieved_doc_ids',
    'doc_ids doc_id passage_ids passage_id chunk_ids chunk_id',
  ],
  reference_context_ids: ['reference_context_ids gold_ids gold_doc_ids relevant_ids relevant_doc_ids'],
  answer_b: ['answer_b response_b output_b second_answer'],
  other_answers: ['other_answers sampled_answers', 'samples'],
  rubric: ['rubric', 'rubrics'],
  conversation: ['conversation', 'conversation_id thread_id'],
  history: ['history chat_history conversation_history', 'messages previous_turns'],
  tool_calls: ['tool_calls tools_called actual_tool_calls'],
  reference_tool_calls: ['reference_tool_calls expected_tool_calls expected_tools expected_tool_use'],
  expected_outcome: ['expected_outcome'],
  unread_sources: ['unread_sources'],
};

export const TARGETS = Object.keys(NAMES) as Target[];

/** People leave accents out, too. */
const unaccented = (name: string): string =>
  normalName(name.normalize('NFKD').replace(/[\u0300-\u036f]/g, ''))
    .replaceAll('ı', 'i')
    .replaceAll('đ', 'd');

const meaningsOf = (lists: typeof NAMES_ABROAD | typeof NAMES) =>
  TARGETS.flatMap((target) =>
    (lists[target] ?? []).flatMap((names = '', rank) =>
      (names.match(/\S+/g) ?? []).map((name) => [unaccented(name), { target, rank }] as const),
    ),
  );

const MEANINGS = new Map([...meaningsOf(NAMES_ABROAD), ...meaningsOf(NAMES)]);

/** What a column's name says that it holds. A lower rank is surer. `number` is set for "Context 2" and its like. */
export function meaningOf(name: string): { target: Target; rank: number; number?: number } | undefined {
  const normal = unaccented(name);
  const [, stem = '', digits] = /^(.*\D)(\d{1,3})$/.exec(normal) ?? [];
  const numbered = MEANINGS.get(stem === 'source' ? 'sources' : stem);
  const isList = numbered && /^(?:contexts|reference)/.test(numbered.target);
  return MEANINGS.get(normal) ?? (isList ? { ...numbered, number: Number(digits) } : undefined);
}

/** How many different fields these names stand for. */
export function knownCount(names: readonly unknown[]): number {
  const short = names.filter((name): name is string => typeof name === 'string' && name.length < 80);
  return new Set(short.flatMap((name) => meaningOf(name.split('.').at(-1) ?? '')?.target ?? [])).size;
}
