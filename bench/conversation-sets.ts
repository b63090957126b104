import { readFileSync } from 'node:fs';
import { readRecords } from '../src/import/records';

/** The turns of the invented conversations, each with the labels that a model gave it. */
export function labelledTurns(name) {
  const conversations = readFileSync(new URL(`../training/data/conversations/${name}.jsonl`, import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  return conversations.flatMap(({ id, expected_outcome, goal, messages }) => {
    const replies = messages.filter(({ role, content }) => role === 'assistant' && content);
    const { samples } = readRecords([{ id, expected_outcome, messages }]);
    return samples.map((sample, index) => ({ ...replies[index], sample, goal, group: id }));
  });
}
