import { asText } from '../../core/conversation';
import type { Place, StepEvidence } from '../../core/evidence';
import type { SampleWith } from '../../core/sample';
import { isAmong, keysOf, meaningfulWords, words } from '../../text/wording/words';
import { figuresOf } from '../../values/figures';
import { sameValue, valuesIn } from '../../values/read';
import { messagesOf } from '../shared/earlier-sentences';
import { spelledOut } from '../../text/structure/tool-results';
import { earlierCalls, leavesOf } from './calls';

interface Origin {
  /** Completes "It comes from…". */
  name: string;
  text: string;
  at?: Place;
}

/** How much to fetch is the model's own choice. */
const PAGING = /\b(?:limit|k|n|max\w*|min score|page|offset|timeout|threshold|top \w+|results)\b/;
const LONGEST_NAME = 4;
/** A date that is told by the day of the week, or from today, cannot be worked out without the day of the talk. */
const RELATIVE_DAY =
  /\b(?:to(?:day|night|morrow)|yesterday|(?:mon|tues|wednes|thurs|fri|satur|sun)day|weekend|(?:next|last|this) (?:week|month|year)|in \w+ (?:days|weeks))\b|heute|morgen|demain|aujourd|mañana|\bhoy\b|amanhã|domani|[今明后]天|明日|내일|오늘/i;

const compact = (text: string): string =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();

function holds(source: string, value: string): boolean {
  const [within, wanted] = [compact(source), compact(value)];
  const isUnspaced = /[\p{sc=Han}\p{sc=Hangul}\p{sc=Katakana}\p{sc=Thai}]/u.test(value);
  const isLongCode = /\d/.test(value) && wanted.length >= 7;
  if (!/^-?[\d.]{1,6}$/.test(value) && ` ${within} `.includes(` ${wanted} `)) return true;
  if (isUnspaced || isLongCode) if (within.replaceAll(' ', '').includes(wanted.replaceAll(' ', ''))) return true;
  const [figures, known] = [valuesIn(value), valuesIn(source)];
  if (figures.length) return figures.every((figure) => known.some((one) => sameValue(one, figure)));
  const keys = keysOf(words(source));
  return meaningfulWords(value).length > 0 && meaningfulWords(value).every((word) => isAmong(word, keys));
}

/** Figures, codes, addresses and names can be made up. Settings and the wording of a search or a note are the model's to choose. */
function isSpecific(path: string, value: unknown): boolean {
  if (typeof value === 'number') return !PAGING.test(spelledOut(path)) && value !== 0 && value !== 1;
  if (
    typeof value !== 'string' ||
    value.split(/\s+/).length > LONGEST_NAME ||
    /quer(?:y|ies)|^q$|reason|note|subject|title|summary/i.test(path)
  )
    return false;
  return /[\d@]/.test(value) || (/^[\p{Lu}\p{Lo}]/u.test(value) && /[\p{Ll}\p{Lo}]/u.test(value));
}

/** A finding for each specific value in the turn's calls: where it comes from, if anywhere. */
export function originsOfArguments(sample: SampleWith<'tool_calls'>): StepEvidence[] {
  const resultOf = ({ name, result = '' }: { name: string; result?: string }): Origin => ({
    name: `the result of ${name}`,
    text: result,
  });
  const told = messagesOf(sample, 'user')
    .toReversed()
    .map((said) => ({ name: 'the user', ...said }));
  const results = new Set(sample.tool_calls.map(({ result }) => result));
  const before: Origin[] = [
    ...told,
    ...earlierCalls(sample).map(resultOf),
    ...messagesOf(sample, 'system').map((said) => ({ name: 'the system prompt', ...said })),
    ...(sample.contexts ?? []).flatMap((text, index) =>
      results.has(text) ? [] : [{ name: `passage ${index + 1}`, text }],
    ),
  ];
  return sample.tool_calls.flatMap(({ name, arguments: given, earlier }, call) => {
    const origins = earlier ? [] : [...before, ...sample.tool_calls.slice(0, call).map(resultOf)];
    const specific = earlier ? [] : leavesOf(given).filter(([path, value]) => isSpecific(path, value));
    return specific.flatMap(([path, value]): StepEvidence[] => {
      // A timestamp is a date and a time. Midnight says nothing.
      const text = asText(value)
        .replace(/^(\d{4}-\d\d-\d\d)T(\d\d:\d\d).*/, '$1 $2')
        .replace(/ 00:00$/, '');
      const step = (sound: boolean, outcome: string): StepEvidence[] => [
        { kind: 'step', sound, call, at: [], text: `${name}: ${path} is ${JSON.stringify(value)}, ${outcome}.` },
      ];
      const inUnits = typeof value === 'number' && /cents|pence|minor/i.test(path) ? [(value / 100).toFixed(2)] : [];
      const spellings = [text, ...inUnits, ...(/^\d\d-\d\d$/.test(text) ? [`2000-${text}`] : [])];
      const origin = origins.find((one) => spellings.some((spelling) => holds(one.text, spelling)));
      if (origin) return step(true, `from ${origin.name}`);
      const all = origins.map((one) => one.text).join('\n');
      if (holds(all, text)) return step(true, 'from several earlier turns');
      const [figure] = typeof value === 'number' ? figuresOf(text, { near: all.slice(0, 2000), all: [] }) : [];
      if (figure?.standing === 'derived') return step(true, `worked out as ${figure.working}`);
      const isRelative =
        valuesIn(text).some(({ kind }) => kind === 'date') && told.some((one) => RELATIVE_DAY.test(one.text));
      return isRelative ? [] : step(false, 'which neither the user nor an earlier result gave');
    });
  });
}
