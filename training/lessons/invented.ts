// Lessons from the invented, model-labelled data.
import { segmentsToCheck } from '../../src/checking/statements';
import { overlaps } from '../../src/core/evidence';
import { at, best, grouped } from '../../src/core/lists';
import { ROLES, type Role } from '../../src/core/ports';
import { inFull } from '../../src/text/structure/segments';
import { wordCover } from '../../src/text/wording/words';
import { dataFiles, type Exchange, type Wording } from '../cases';
import { contrast, readLines } from '../labelled';
import { difference, inSequence, type Chance, type Lesson, type Reply, type Sentence } from './lesson';
import { searchQueries } from './queries';

const NOT_IN_SOURCE = ['modality', 'invented', 'action', 'guess'];
/** A false lead-in makes every item false; a few of them teach that. */
const MOST_FROM_ONE_FAULT = 2;
/** How often a true sentence is read after a false one, where it must stay true. */
const AFTER_A_FAULT = 0.25;

/** A heading or lead-in that later sentences repeat is checked there, so it is neither true nor false itself. */
function sentencesIn({ text, marked }: Wording): (Sentence & { own: string })[] {
  const segments = segmentsToCheck(text);
  const repeated = new Set(segments.flatMap(({ borrowed = [] }) => borrowed.map(({ start }) => start)));
  return segments.map((segment) => {
    const role = marked.find((mark) => overlaps(mark, segment))?.role ?? 'claim';
    const sentence = { text: inFull(segment), own: segment.own };
    if (segment.introduces && repeated.has(segment.start)) return sentence;
    return role === 'claim' ? { ...sentence, role, supported: true, truth: sentence.text } : { ...sentence, role };
  });
}

function falseSentences(wording: Wording, truths: Sentence[]): Sentence[] {
  const all = sentencesIn(wording);
  const changed = all.filter(({ text, supported }) => supported && !truths.some((truth) => truth.text === text));
  return changed.slice(0, MOST_FROM_ONE_FAULT).map((sentence) => {
    const [{ text, own }, position] = [sentence, all.indexOf(sentence)];
    const twin = all.length === truths.length ? truths[position] : undefined;
    return {
      text,
      after: truths[position - 1],
      role: 'claim',
      supported: false,
      contradicted: !NOT_IN_SOURCE.includes(wording.fault?.kind ?? ''),
      faults: twin ? difference(text, twin.text) : [{ start: text.length - own.length, end: text.length }],
      truth: twin?.truth,
    };
  });
}

function replyOf({ right, wrong, question, needs }: Exchange, chance: Chance): Reply {
  const truths: Sentence[] = inSequence(sentencesIn(right));
  const variants = wrong.flatMap((wording) => falseSentences(wording, truths));
  const steps = [undefined, ...truths].map((before) => [
    ...truths.filter(({ after }) => after === before),
    ...variants.filter(({ after }) => after === before),
  ]);
  for (const [position, step] of steps.entries()) {
    const fault = steps[position - 1]?.findLast(({ supported }) => supported === false);
    if (fault && chance(AFTER_A_FAULT)) for (const sentence of step) sentence.after = fault;
  }
  return { question, needs: needs?.sources, sentences: steps.flat() };
}

/** A reply from another case, which these sources say nothing of. */
function strayReply({ right, question }: Exchange): Reply {
  const sentences = sentencesIn(right)
    .slice(0, 2)
    .map(({ text, role, supported }) => ({ text, role, ...(supported && { supported: false, contradicted: false }) }));
  return { question, sentences: inSequence(sentences) };
}

/** The true answer as the only source, as when an answer is set beside its reference or one sentence beside another. */
function againstItself({ question, sentences }: Reply, chance: Chance): Lesson[] {
  const opening = sentences.filter(({ after, truth }) => !after && truth);
  const truth = opening.find(({ supported }) => supported);
  const rivals = opening.filter(({ contradicted }) => contradicted);
  if (!truth || !rivals.length || !chance(truth.text.length < 20 ? 0.4 : 0.05)) return [];
  return [{ sources: [truth.text], replies: [{ question, sentences: [truth, ...rivals] }] }];
}

/** Roles must also be told with no source in view. */
const rolesAlone = ({ question, sentences }: Reply): Reply => ({
  question,
  sentences: inSequence(
    sentences.filter(({ supported }) => supported !== false).map(({ text, role }) => ({ text, role })),
  ),
});

export function caseLessons(exchanges: Exchange[], chance: Chance): Lesson[] {
  return [...grouped(exchanges, ({ group }) => group).values()].flatMap((turns) => {
    const first = at(turns, 0);
    const replies = turns.map((turn) => replyOf(turn, chance));
    const other = at(exchanges, (exchanges.indexOf(first) + 37) % exchanges.length);
    const alone = replies.filter(() => chance(0.06)).map(rolesAlone);
    return [
      {
        sources: first.contexts,
        replies: [...replies, ...(chance(0.12) ? [strayReply(other)] : [])],
        queries: turns.flatMap((turn) => searchQueries(turn, chance)),
      },
      ...replies.flatMap((reply) => againstItself(reply, chance)),
      ...(alone.length ? [{ sources: [], replies: alone }] : []),
    ];
  });
}

export function roleLessons(isWanted: (language: string) => boolean): Lesson[] {
  return dataFiles('roles').flatMap(({ text }) =>
    text
      .trim()
      .split(/\n+/)
      .flatMap((line) => {
        const [role, language = '', question, sentence = ''] = line.split('‖');
        if (!ROLES.includes(role as Role)) throw new Error(`No role in: ${line}`);
        const wording = segmentsToCheck(sentence).map(inFull).join(' ');
        const replies = [{ question, sentences: [{ text: wording, role: role as Role }] }];
        return wording && isWanted(language) ? [{ sources: [], replies }] : [];
      }),
  );
}

interface ClaimsRow {
  language: string;
  question: string;
  passage: string;
  claims: { text: string; label: 'supported' | 'not_mentioned' | 'contradicted' | 'no_fact'; kind: string }[];
}

export function trainingClaimLessons(folder: string, isWanted: (language: string) => boolean): Lesson[] {
  const rows = readLines<ClaimsRow>(folder, 'training-claims').filter(({ language }) => isWanted(language));
  return rows.map(({ passage, question, claims }) => {
    const truths = claims.filter(({ label }) => label === 'supported').map(({ text }) => text);
    const sentences = claims.map(({ text, label, kind }): Sentence => {
      if (label === 'no_fact') return { text, role: kind === 'declines' ? 'refusal' : 'no_fact' };
      const role = kind === 'restates_user' ? 'no_fact' : 'claim';
      if (label === 'supported') return { text, role, supported: true, truth: text };
      const twin = best(truths, (truth) => wordCover(text, truth) + wordCover(truth, text));
      return { text, role, supported: false, contradicted: label === 'contradicted', faults: difference(text, twin) };
    });
    return { sources: [passage], replies: [{ question, sentences }] };
  });
}

export function pairLessons(): Lesson[] {
  const rows = [...contrast('fit'), ...contrast('fit', 'overreach')];
  return rows.flatMap(({ answer: truth, contexts, label }, index) => {
    if (!label) return [];
    const { answer: text } = at(rows, index + 1);
    const sentences: Sentence[] = [
      { text: truth, role: 'claim', supported: true },
      { text, role: 'claim', supported: false, faults: difference(text, truth) },
    ];
    return [{ sources: contexts, replies: [{ sentences }] }];
  });
}
