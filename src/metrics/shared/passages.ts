import { factWords, SourceIndex } from '../../checking/source-index';
import type { PassageEvidence } from '../../core/evidence';
import { argmax, at, inTurn, share } from '../../core/lists';
import type { Judge, Ports } from '../../core/ports';
import { quoted } from '../../core/quoting';
import { plain } from '../../text/plain';
import { packed } from '../../text/windows';
import { isAmong, keysOf, words } from '../../text/words';
import { rescaled } from './bands';
import { similarityToAll } from './similarity';

const EMBEDDER_TOKENS = 160;
const JUDGE_TOKENS = 2800;
const GRADES = [1, 0.7, 0.5, 0.3, 0];
const LABELS = ['A', 'B', 'C', 'D', 'E'];
const SCALE = 'Reply with one letter: A fully, B mostly, C in part, D barely, E it is unrelated.\n';

/** From a blend of cosine and word cover to the judge's scale of grades. */
const TO_GRADE = [
  [0.1, 0],
  [0.45, 0.5],
  [0.8, 1],
] as const;

function windowsOf(passage: string, limit: number): string[] {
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
    windows.map((window) => quoted('source', window)),
    LABELS,
  );
  return Math.max(...replies.map((labels) => at(GRADES, argmax(labels))));
}

async function quickGrade(windows: string[], question: string, reference: string | undefined, { embedder }: Ports) {
  const asked = keysOf(words(question));
  const answering = factWords(plain(reference ?? '')).filter((word) => !isAmong(word, asked));
  const wanted = answering.length ? answering : factWords(question);
  // A passage on the right topic is no use for the reference unless it has the reference's own words.
  const coverWeight = answering.length ? 0.5 : 0.3;
  const gradeOf = (cosine: number, cover: number): number =>
    rescaled((1 - coverWeight) * cosine + coverWeight * cover, TO_GRADE);
  const covered = windows.map((window) => {
    const keys = keysOf(words(window));
    return { window, cover: share(wanted, (word) => isAmong(word, keys)) };
  });
  let grade = 0;
  for (const { window, cover } of covered.sort((a, b) => b.cover - a.cover)) {
    // No later window could do better, even with a perfect cosine.
    if (gradeOf(1, cover) <= grade) break;
    const cosine = await similarityToAll(embedder, reference ? [question, reference] : [question], window);
    grade = Math.max(grade, gradeOf(cosine, cover));
  }
  return grade;
}

/** Grades each passage for the question or, given references, for the one that it serves best. */
export function gradePassages(
  question: string,
  passages: readonly string[],
  references: readonly string[] | undefined,
  ports: Ports,
): Promise<PassageEvidence[]> {
  return inTurn(passages, async (passage, index): Promise<PassageEvidence> => {
    const windows = windowsOf(passage, ports.mode === 'judge' ? JUDGE_TOKENS : EMBEDDER_TOKENS);
    if (!windows.length) return { kind: 'passage', index, grade: 0, useful: false };
    const grades = await inTurn(references ?? [undefined], (reference) =>
      ports.mode === 'judge'
        ? judgeGrade(windows, question, reference, ports.judge)
        : quickGrade(windows, question, reference, ports),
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
