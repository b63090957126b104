// A row's answer and what a check found in it, in brief: for a report, and for setting two rows side by side.
import type { CauseName } from '../analysis/causes';
import { marked, type Stretch } from '../analysis/marks';
import { shortened, verdictWords, workingsLabel } from '../analysis/wording';
import { callText } from '../core/conversation';
import { evidenceOf, isSupported } from '../core/evidence';
import type { Sample } from '../core/sample';
import type { Block } from '../text/structure/layout';
import { evidenceLines, readingOfPlace, speakerOf } from './evidence-text';
import type { ResultRow } from './tables';

export interface RowEvidence {
  /** For a turn of a conversation: the exchange before its question, and its calls. */
  before: string[];
  answer: Block<Stretch[]>[];
  findings: { label?: string; text: string; source?: string; workings?: string }[];
}

const LEAD_UP_LENGTH = 300;

function leadUp({ history = [], tool_calls = [] }: Sample): string[] {
  const cut = (text: string): string => shortened(text, LEAD_UP_LENGTH);
  const turns = history.filter(({ role, content }) => role !== 'system' && content).slice(-2);
  return [
    ...turns.map(({ role, content }) => `Earlier, the ${role}: ${cut(content)}`),
    ...tool_calls.map(
      (call) => `Called ${cut(callText(call))}${call.result ? `, which gave: ${cut(call.result)}` : ''}`,
    ),
  ];
}

export function evidenceIn({ sample, cells }: ResultRow, metric: string, cause?: CauseName): RowEvidence {
  const found = cause === 'retrieval' ? cells.document_coverage?.score : undefined;
  const score = cells[metric]?.score;
  const evidence = score?.status === 'scored' ? score.evidence : [];
  const doubted = evidenceOf(evidence, 'claim')
    .toSorted((a, b) => a.probability - b.probability)
    .filter((claim, index) => !index || !isSupported(claim.verdict));
  const findings = doubted.slice(0, 4).map((claim) => ({
    label: isSupported(claim.verdict) ? 'Weakest claim' : verdictWords(claim),
    text: claim.text,
    source: claim.sources[0] && readingOfPlace(sample, claim.sources[0]) + speakerOf(sample, claim.sources[0]),
    workings: claim.workings && `${workingsLabel(claim)}: ${claim.workings.join('; ')}`,
  }));
  const others = [findings.length ? undefined : score, found].flatMap((one) => (one ? evidenceLines(one, sample) : []));
  return {
    before: leadUp(sample),
    answer: marked(sample.answer ?? '', 'answer', 0, evidence),
    findings: [...findings, ...others.map((text) => ({ text }))],
  };
}
