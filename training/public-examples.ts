// Examples from the sets that people labelled, from the sources that are set aside for training.
import type { Span } from '../src/core/evidence';
import { best } from '../src/core/lists';
import type { Claim } from '../src/core/ports';
import { plain } from '../src/text/structure/plain';
import { textAt } from '../src/text/structure/sentences';
import { wordCover } from '../src/text/wording/words';
import { asTwinOf, claimExample, claimsOf, difference, overlaps, roleExample, type Example } from './example';
import type { Chance } from './invented-examples';
import { isTrainedOn, labelled, TRAINED_SHARES, unsupportedSpans, type LabelledRow } from './labelled';

/** Supported sentences outnumber the others ten to one. This share of them is kept. */
const SUPPORTED_KEPT: Record<string, number> = {
  'faithfulness-qa': 0.55,
  'faithfulness-summary': 0.25,
  'faithfulness-json': 0.25,
};
/** These sets do not label roles. Sentences with such words may be manners or refusals, and are not used to teach them. */
const ROLE_IN_DOUBT = /passage|summary|sure|hope|unable|inform|question|mention|provide|please|consult|[:?!]$/i;

function markedIn(claim: Claim, answer: string, spans: Span[]): Span[] | undefined {
  const found = spans.flatMap((span) => {
    const marked = plain(
      textAt(answer, { start: Math.max(span.start, claim.start), end: Math.min(span.end, claim.end) }),
    );
    const start = claim.text.lastIndexOf(marked);
    return marked && start >= 0 ? [{ start, end: start + marked.length }] : [];
  });
  return found.length ? found : undefined;
}

function fromSpans(row: LabelledRow, chance: Chance): Example[] {
  const [setting, spans] = [{ ...row, origin: row.set }, unsupportedSpans(row)];
  return claimsOf(row.answer, row.question).flatMap((claim) => {
    const own = spans.filter((span) => overlaps(span, claim));
    const isInDoubt = ROLE_IN_DOUBT.test(claim.own) || claim.own.length < 25;
    const role =
      !isInDoubt && chance(row.set.endsWith('qa') ? 0.3 : 0.03) ? [roleExample(claim.own, setting, 'claim')] : [];
    if (own.length) return [...role, claimExample(claim, setting, 'unsupported', markedIn(claim, row.answer, own))];
    const hasFalseLead = claim.borrowed?.some((lead) => spans.some((span) => overlaps(span, lead)));
    const isKept = !hasFalseLead && chance(SUPPORTED_KEPT[row.set] ?? 1);
    return isKept ? [...role, claimExample(claim, setting, 'supported')] : role;
  });
}

function fromEdit(row: LabelledRow): Example[] {
  const originals = claimsOf(row.original_answer ?? '', row.question).map(({ text }) => text);
  const edited = claimsOf(row.answer, row.question).filter(({ text }) => !originals.includes(text));
  // With several sentences edited, the label does not say which is false.
  if (!row.label && edited.length > 1) return [];
  return edited.slice(0, 1).map((claim) => {
    const twin = best(originals, (original) => wordCover(claim.text, original));
    const label = row.label ? 'supported' : 'unsupported';
    const setting = { ...row, origin: row.set };
    return asTwinOf(twin, setting, claimExample(claim, setting, label, difference(claim.text, twin)));
  });
}

function fromWhole(row: LabelledRow): Example[] {
  const [claim, ...others] = claimsOf(row.answer, row.question);
  const label = row.label ? 'supported' : 'unsupported';
  return claim && !others.length ? [claimExample(claim, { ...row, origin: row.set }, label)] : [];
}

export function publicExamples(folder: string, chance: Chance): Example[] {
  return Object.keys(TRAINED_SHARES)
    .flatMap((set) => labelled(folder, set).filter(isTrainedOn))
    .flatMap((row) =>
      row.unsupported_spans ? fromSpans(row, chance) : row.original_answer ? fromEdit(row) : fromWhole(row),
    );
}
