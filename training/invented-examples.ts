// Examples from the invented, model-labelled data.
import { segmentsToCheck, wordingToSort } from '../src/checking/statements';
import { at, best } from '../src/core/lists';
import { ROLES, type Claim, type Role } from '../src/core/ports';
import { wordCover } from '../src/text/wording/words';
import { dataFiles, exchangesIn, type CaseFolder, type Exchange, type Wording } from './cases';
import {
  asTwinOf,
  claimExample,
  claimsOf,
  difference,
  overlaps,
  roleExample,
  type ClaimLabel,
  type Example,
  type Setting,
} from './example';
import { contrast, readLines } from './labelled';

export type Chance = (probability: number) => boolean;

const NOT_IN_SOURCE = ['modality', 'invented', 'action', 'guess'];
/** A false lead-in makes every item false; a few of them teach that. */
const MOST_FROM_ONE_FAULT = 2;

function falseClaims({ text, marked, fault }: Wording, truths: Claim[], setting: Setting, chance: Chance): Example[] {
  const claims = claimsOf(text, setting.question, marked);
  const changed = claims.filter((claim) => !truths.some((truth) => truth.text === claim.text));
  const label: ClaimLabel = NOT_IN_SOURCE.includes(fault?.kind ?? '') ? 'not_mentioned' : 'contradicted';
  const examples = changed.slice(0, MOST_FROM_ONE_FAULT).flatMap((claim) => {
    const twin = claims.length === truths.length ? truths[claims.indexOf(claim)] : undefined;
    const whole = [{ start: claim.text.length - claim.own.length, end: claim.text.length }];
    const faults = twin ? difference(claim.text, twin.text) : whole;
    const own = asTwinOf((twin ?? claim).text, setting, claimExample(claim, setting, label, faults));
    if (!twin || !(fault?.kind === 'yesno' || chance(0.02))) return [own];
    // The true answer as the only source, as when an answer is set beside its reference.
    const reference = { ...setting, contexts: [twin.own] };
    const isAlone = !twin.before && !twin.borrowed?.length;
    const pair = [claimExample(claim, reference, label, faults), claimExample(twin, reference, 'supported')];
    return isAlone ? [own, ...pair.map((example) => asTwinOf(`reference ${twin.text}`, setting, example))] : [own];
  });
  // A true claim stays true after a false one.
  const next = changed.length === 1 ? claims[claims.indexOf(at(changed, 0)) + 1] : undefined;
  return next?.before && chance(0.08) ? [...examples, claimExample(next, setting, 'supported')] : examples;
}

function rolesIn({ text, marked }: Wording, setting: Setting, keepsClaim: () => boolean): Example[] {
  return segmentsToCheck(text).flatMap((segment) => {
    const role = marked.find((mark) => overlaps(mark, segment))?.role ?? 'claim';
    const isKept = role !== 'claim' || (!segment.introduces && keepsClaim());
    return isKept ? [roleExample(wordingToSort(segment), setting, role)] : [];
  });
}

function fromExchange(exchange: Exchange, other: Exchange, origin: string, chance: Chance): Example[] {
  const { right, wrong, question } = exchange;
  const setting = { ...exchange, origin };
  const truths = claimsOf(right.text, question, right.marked);
  const astray = { ...setting, contexts: other.contexts };
  const actions = wrong.filter(({ fault }) => fault && NOT_IN_SOURCE.includes(fault.kind));
  return [
    ...truths.map((claim) => asTwinOf(claim.text, setting, claimExample(claim, setting, 'supported'))),
    ...wrong.flatMap((wording) => falseClaims(wording, truths, setting, chance)),
    ...truths.flatMap((claim) =>
      claim.own.length > 40 && chance(0.05) ? [claimExample(claim, astray, 'not_mentioned')] : [],
    ),
    ...rolesIn(right, setting, () => chance(0.3)),
    ...actions.flatMap(({ text, fault }) =>
      segmentsToCheck(text)
        .filter((segment) => fault && overlaps(fault, segment))
        .map((segment) => roleExample(wordingToSort(segment), setting, 'claim')),
    ),
  ];
}

export function caseExamples(folder: CaseFolder, chance: Chance): Example[] {
  const exchanges = exchangesIn(folder);
  return exchanges.flatMap((exchange, index) =>
    fromExchange(exchange, at(exchanges, (index + 9) % exchanges.length), folder, chance),
  );
}

export function roleExamples(): Example[] {
  return dataFiles('roles').flatMap(({ text }) =>
    text
      .trim()
      .split(/\n+/)
      .flatMap((line) => {
        const [role, language, question, sentence = ''] = line.split('‖');
        if (!ROLES.includes(role as Role)) throw new Error(`No role in: ${line}`);
        const wording = segmentsToCheck(sentence).map(wordingToSort).join(' ');
        return wording ? [roleExample(wording, { question, language, origin: 'roles' }, role as Role)] : [];
      }),
  );
}

interface ClaimsRow {
  language: string;
  question: string;
  passage: string;
  claims: { text: string; label: ClaimLabel | 'no_fact'; kind: string }[];
}

export function trainingClaimExamples(folder: string, chance: Chance): Example[] {
  return readLines<ClaimsRow>(folder, 'training-claims').flatMap(({ passage, claims, ...row }) => {
    const setting = { ...row, contexts: [passage], origin: 'training-claims' };
    const truths = claims.filter(({ label }) => label === 'supported').map(({ text }) => text);
    return claims.flatMap(({ text, label, kind }) => {
      const claim = { start: 0, end: text.length, text, own: text };
      if (label === 'no_fact') return [roleExample(text, setting, kind === 'declines' ? 'refusal' : 'no_fact')];
      const twin = best(truths, (truth) => wordCover(text, truth) + wordCover(truth, text));
      const checked = asTwinOf(twin, setting, claimExample(claim, setting, label, difference(text, twin)));
      const isLookAlike = ['policy_cannot', 'invented_action'].includes(kind);
      if (kind === 'restates_user') return [checked, roleExample(text, setting, 'no_fact')];
      return isLookAlike || chance(0.08) ? [checked, roleExample(text, setting, 'claim')] : [checked];
    });
  });
}

export function pairExamples(): Example[] {
  const rows = [...contrast('fit'), ...contrast('fit', 'overreach')];
  return rows.flatMap(({ answer, contexts, label }, index) => {
    const [truth, setting] = [at(rows, index - (index % 2)).answer, { contexts, origin: 'pairs' }];
    return claimsOf(answer).map((claim) =>
      asTwinOf(
        truth,
        setting,
        claimExample(claim, setting, label ? 'supported' : 'unsupported', difference(claim.text, truth)),
      ),
    );
  });
}
