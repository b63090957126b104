import type { Evidence } from '../../core/evidence';
import { argmax, at } from '../../core/lists';
import { defineMetric, type About, type Metric } from '../../core/metric';
import { clamp, dot } from '../../core/numbers';
import type { OutputShape, Ports } from '../../core/ports';
import { quoted } from '../../core/quoting';
import type { Rubric, RubricText } from '../../core/rubric';
import type { Field, Sample } from '../../core/sample';
import { gradeAsPrometheus } from './prometheus';
import { ASK_FEEDBACK, ASK_GRADE, askReason, rubricPrompt } from './prompt';

interface Grading extends RubricText {
  probabilities: number[];
  feedback?: string;
  /** The judge wrote its grade out, so there is no spread of probabilities. */
  written?: boolean;
}

const GRADES = ['1', '2', '3', '4', '5'];
const FEEDBACK: OutputShape = { kind: 'text', maxTokens: 400 };

async function grade(rubric: Rubric, sample: Sample, { judge, method }: Ports): Promise<Grading> {
  const { criterion, levels } = rubric;
  if (method.judgeFormat === 'prometheus') {
    const { feedback, result } = await gradeAsPrometheus({ judge, method }, rubric, sample);
    return {
      criterion,
      levels,
      feedback,
      written: true,
      probabilities: GRADES.map((label) => Number(label === result)),
    };
  }
  const prompt = rubricPrompt(rubric, sample);
  const feedback = method.feedbackFirst ? at(await judge.write(prompt, ASK_FEEDBACK, FEEDBACK), 0) : undefined;
  const ask = feedback ? `\nYour assessment: ${quoted('feedback', feedback)}${ASK_GRADE}` : ASK_GRADE;
  return { criterion, levels, feedback, probabilities: at(await judge.choose(prompt, [ask], GRADES), 0) };
}

function graded(
  id: string,
  about: Pick<About, 'title' | 'asks'>,
  needs: Field[],
  rubricOf: (sample: Sample) => Rubric,
): Metric {
  return defineMetric({
    id,
    version: 3,
    rescoresFrom: 1,
    group: 'rubric',
    about: {
      ...about,
      method:
        'In the manner of Prometheus 2, the judge reads a criterion and five level descriptions, and picks a grade from 1 to 5. The value is the mean of the grades, weighted by their probabilities. Feedback is written first, or on request.',
      example: 'Grade 4 at 70% and grade 5 at 30%: the grade is 4, and the value 4.3.',
      blindSpots: 'Small judges grade generously, and favour long answers. Compare runs with the same judge only.',
      versusRagas: 'Ragas reads a whole number from the judge’s text; the probabilities give a finer scale.',
    },
    scale: { min: 1, max: 5, better: 'higher', threshold: 3.5 },
    needs,
    uses: { judge: ['judge'] },
    measure: (sample, ports) => grade(rubricOf(sample), sample, ports),
    score({ criterion, levels, probabilities, feedback, written }) {
      const rows = levels.map((description, index) => ({
        label: at(GRADES, index),
        description,
        probability: at(probabilities, index),
      }));
      const evidence: Evidence[] = [{ kind: 'levels', criterion, levels: rows }];
      if (feedback) evidence.push({ kind: 'feedback', text: feedback, written: 'before' });
      if (written)
        evidence.push({ kind: 'note', text: 'This judge writes its grade as text, so it gives no probabilities.' });
      return {
        value: clamp(dot(probabilities, [1, 2, 3, 4, 5]), 1, 5),
        parts: { grade: argmax(probabilities) + 1 },
        evidence,
      };
    },
    async explain(sample, { probabilities }, { judge }) {
      const reply = await judge.write(
        rubricPrompt(rubricOf(sample), sample),
        askReason(argmax(probabilities) + 1),
        FEEDBACK,
      );
      return { kind: 'feedback', text: at(reply, 0), written: 'after' };
    },
  });
}

export function rubricMetric(id: string, rubric: Rubric): Metric {
  const needs: Field[] = ['question', 'answer'];
  if (rubric.usesReference) needs.push('reference');
  if (rubric.usesContexts) needs.push('contexts');
  return graded(id, { title: `${rubric.name} (1–5)`, asks: rubric.criterion }, needs, () => rubric);
}

export const rowRubric = graded(
  'rubric',
  { title: 'The row’s own rubric (1–5)', asks: 'How does the answer do on the rubric given in its row?' },
  ['answer', 'rubric'],
  ({ rubric, reference }) => ({
    format: 1,
    name: 'rubric',
    criterion: rubric?.criterion ?? '',
    levels: rubric?.levels ?? [],
    usesReference: reference !== undefined,
    usesContexts: false,
  }),
);
