import { SourceIndex } from '../../checking/source-index';
import { Skip } from '../../core/errors';
import type { PassageEvidence } from '../../core/evidence';
import { argmax, at, inTurn } from '../../core/lists';
import type { Judge, Ports } from '../../core/ports';
import { quoted } from '../../core/quoting';
import type { SampleWith } from '../../core/sample';
import { packed } from '../../text/token-budget';
import { quickGrade, type Aim } from './quick-grade';

const EMBEDDER_TOKENS = 160;
const JUDGE_TOKENS = 2800;
const GRADES = [1, 0.7, 0.5, 0.3, 0];
const LABELS = ['A', 'B', 'C', 'D', 'E'];
const SCALE = 'Reply with one letter: A fully, B mostly, C in part, D barely, E it is unrelated.\n';
/** Where a prompt ends in the source, a small judge goes on about that. */
const REMINDER = 'Reply with one letter, A to E.';

/** The passages that were retrieved for this turn. Those carried over from earlier turns say nothing of its retrieval. */
export function retrievedNow({ contexts, position, conversation }: SampleWith<'contexts'>): string[] {
  const own = contexts.slice(0, contexts.length - (position?.carried ?? 0));
  if (!own.length && conversation && position?.carried !== undefined)
    throw new Skip('nothing_to_check', 'This turn retrieved nothing.');
  return own;
}

export function windowsOf(passage: string, limit = EMBEDDER_TOKENS): string[] {
  return packed(new SourceIndex([passage]).sentences, ({ tokens }) => tokens, limit).map((group) =>
    group.map(({ text }) => text).join(' '),
  );
}

async function judgeGrade(windows: string[], question: string, reference: string | undefined, judge: Judge) {
  const task = reference
    ? 'How far does a source give what the reference says?'
    : 'How far does a source answer the question?';
  const prefix = `${quoted('question', question)}${quoted('reference', reference)}${task} ${SCALE}`;
  const replies = await judge.choose(
    prefix,
    windows.map((window) => quoted('source', window) + REMINDER),
    LABELS,
  );
  return Math.max(...replies.map((labels) => at(GRADES, argmax(labels))));
}

/**
 * Grades each passage for the question, or for the reference that it serves best. A judge can tell what answers a question;
 * quick mode sees little more than the topic, so it takes a reference as a hint even then.
 */
export function gradePassages(
  question: string,
  passages: readonly string[],
  given: readonly string[] | undefined,
  ports: Ports,
  aim: Aim = 'reference',
): Promise<PassageEvidence[]> {
  const references = aim === 'question' && ports.mode === 'judge' ? undefined : given;
  return inTurn(passages, async (passage, index): Promise<PassageEvidence> => {
    const windows = windowsOf(passage, ports.mode === 'judge' ? JUDGE_TOKENS : EMBEDDER_TOKENS);
    if (!windows.length) return { kind: 'passage', index, grade: 0, useful: false };
    const grades = await inTurn(references ?? [undefined], (reference) =>
      ports.mode === 'judge'
        ? judgeGrade(windows, question, reference, ports.judge)
        : quickGrade(windows, { question, reference, aim }, ports.embedder),
    );
    const grade = Math.max(...grades);
    const [span] = new SourceIndex([passage]).spansFor(`${question} ${references?.[argmax(grades)] ?? ''}`);
    return {
      kind: 'passage',
      index,
      grade,
      useful: grade >= 0.5,
      ...(span && { best: { ...span, field: 'contexts', index } }),
    };
  });
}
