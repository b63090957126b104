import { SourceIndex } from '../../checking/source-index';
import type { PassageEvidence, Span } from '../../core/evidence';
import { argmax, at, best as bestOf, inTurn } from '../../core/lists';
import type { Judge, Ports } from '../../core/ports';
import { quoted } from '../../core/quoting';
import type { Sample } from '../../core/sample';
import { packed } from '../../text/token-budget';
import { creditedClaims, creditOf } from './credit';
import { askedInFull, askedOf } from './earlier-sentences';
import type { Hit } from './search';
import { sourcesIn } from './sources';

const JUDGE_TOKENS = 2800;
const GRADES = [1, 0.7, 0.5, 0.3, 0];
const LABELS = ['A', 'B', 'C', 'D', 'E'];
const SCALE = 'Reply with one letter: A fully, B mostly, C in part, D barely, E it is unrelated.\n';
/** Where a prompt ends in the source, a small judge goes on about that. */
const REMINDER = 'Reply with one letter, A to E.';

interface Grade {
  grade: number;
  best?: Span;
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

async function byJudge(passage: string, question: string, references: string[] | undefined, judge: Judge) {
  const index = new SourceIndex([passage]);
  const windows = packed(index.sentences, ({ tokens }) => tokens, JUDGE_TOKENS).map((group) =>
    group.map(({ text }) => text).join(' '),
  );
  if (!windows.length) return { grade: 0 };
  const grades = await inTurn(references ?? [undefined], (one) => judgeGrade(windows, question, one, judge));
  const [best] = index.spansFor(`${question} ${references?.[argmax(grades)] ?? ''}`);
  return { grade: Math.max(...grades), best };
}

/** By the reference's claim that the passage does most to support. Nothing if the references state nothing. */
async function byChecker(passage: string, sample: Sample, references: string[], ports: Ports) {
  const checked = await inTurn(sourcesIn('reference', references), ({ text, at: { index } }) =>
    creditedClaims({ field: 'reference', index, text }, sourcesIn('contexts', [passage]), sample.question, ports),
  );
  const grades = checked.flat().map((claim): Grade => ({ grade: creditOf([claim]), best: claim.sources[0] }));
  return grades.length ? bestOf(grades, ({ grade }) => grade) : undefined;
}

async function quickGrades(sample: Sample, hits: readonly Hit[], ports: Ports, references: string[] = []) {
  const grades = await inTurn(hits, ({ text }) => byChecker(text, sample, references, ports));
  if (grades.every((grade) => grade !== undefined)) return grades;
  const { passages } = await ports.reader.search(
    askedOf({ ...sample, question: sample.question ?? '' }),
    hits.map(({ text }) => text),
  );
  return passages.map(({ helps, best }) => ({ grade: helps, best }));
}

/** Grades each passage for the reference that it serves best or, with none, for the question. */
export async function gradePassages(
  sample: Sample,
  hits: readonly Hit[],
  ports: Ports,
  references?: string[],
): Promise<PassageEvidence[]> {
  const grades: Grade[] =
    ports.mode === 'judge'
      ? await inTurn(hits, ({ text }) => byJudge(text, askedInFull(sample), references, ports.judge))
      : await quickGrades(sample, hits, ports, references);
  return grades.map(({ grade, best }, position) => {
    const { index } = at(hits, position);
    return {
      kind: 'passage',
      index,
      grade,
      useful: grade >= 0.5,
      ...(best && { best: { start: best.start, end: best.end, field: 'contexts', index } }),
    };
  });
}
