import { isMeaningful, meaningfulWords, words, type Word } from '../text/words';

/** How many words on each side of a verb are taken as its subject and object. */
const REACH = 3;

interface Frame {
  left: string[];
  right: string[];
  passive: boolean;
}

function frameAround(found: readonly Word[], key: string): Frame | undefined {
  const position = found.findIndex((word) => word.key === key);
  if (position < 0 || found.findLastIndex((word) => word.key === key) !== position) return undefined;
  const keys = (part: readonly Word[]): string[] => part.filter(isMeaningful).map((word) => word.key);
  return {
    left: keys(found.slice(0, position)).slice(-REACH),
    right: keys(found.slice(position + 1)).slice(0, REACH),
    passive: found[position + 1]?.text === 'by',
  };
}

const meet = (a: readonly string[], b: readonly string[]): boolean => a.some((key) => b.includes(key));

/** Whether the claim has someone doing what the source has done to them: "A sued B" against "A was sued by B". */
export function swapsRoles(claim: string, source: string): boolean {
  const [claimWords, sourceWords] = [words(claim), words(source)];
  return claimWords.some(({ key, kind, text }) => {
    if (kind !== 'content' || !/(?:ed|en|s|t)$/.test(text)) return false;
    const [mine, theirs] = [frameAround(claimWords, key), frameAround(sourceWords, key)];
    if (!mine || !theirs) return false;
    const crossed = meet(mine.left, theirs.right) && meet(mine.right, theirs.left);
    const straight = meet(mine.left, theirs.left) && meet(mine.right, theirs.right);
    return crossed !== straight && crossed === (mine.passive === theirs.passive);
  });
}

const CLAUSE_END = /[,;.](?= )| (?:and|but|or|while|whereas) /;

/** Whether a number is the source's, but is said there of something else: "adults pay $5" against "adults pay $9, children $5". */
export function movesNumber(claim: string, source: string): boolean {
  const clauses = (text: string) =>
    text.split(CLAUSE_END).flatMap((clause) => {
      const keys = (isNumber: boolean): string[] =>
        meaningfulWords(clause).flatMap(({ kind, key }) => ((kind === 'number') === isNumber ? [key] : []));
      return keys(true).length ? [{ numbers: keys(true), subject: keys(false) }] : [];
    });
  const stated = clauses(source);
  return clauses(claim).some(({ numbers, subject }) => {
    const fit = (hasNumber: boolean): number =>
      Math.max(
        -1,
        ...stated
          .filter((one) => meet(one.numbers, numbers) === hasNumber)
          .map((one) => subject.filter((key) => one.subject.includes(key)).length),
      );
    return fit(true) >= 0 && fit(false) > fit(true);
  });
}
