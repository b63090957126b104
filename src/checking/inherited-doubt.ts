// A sentence is read after those before it, and the model can take them on trust. So their faults are passed on here.
import { isAmong, keysOf, words } from '../text/wording/words';
import { roleIn, type Reading } from './readings';
import { factWords, type SourceIndex } from './source-index';

/** A sentence counts against a later one only where the model is this sure that it is false. */
const SURELY_FALSE_ODDS = -2.5;

const bringsDown = (earlier: Reading, later: Reading): boolean =>
  roleIn(earlier) === 'claim' && earlier.odds < Math.min(SURELY_FALSE_ODDS, later.odds);

/** A lead-in is a fragment, so it must be contradicted, and not merely lack support. */
export function underLeadIn(item: Reading, lead: Reading | undefined): Reading {
  if (!lead || lead.contradiction <= 0 || !bringsDown(lead, item)) return item;
  const shift = item.text.indexOf(lead.text.replace(/\s*[:：]$/, ''));
  const suspects = shift < 0 ? [] : lead.suspects.map(({ start, end }) => ({ start: start + shift, end: end + shift }));
  return { ...item, odds: lead.odds, contradiction: lead.contradiction, signals: lead.signals, suspects };
}

/** A claim that has no word in the sources, and takes up the words of a false one before it, rests on that one. */
export function afterFalseClaims(reading: Reading, earlier: readonly Reading[], index: SourceIndex): Reading {
  const facts = factWords(reading.text);
  if (reading.figures.length || facts.some((word) => isAmong(word, index.keys))) return reading;
  const ground = earlier.find(
    (one) =>
      bringsDown(one, reading) &&
      facts.filter((word) => isAmong(word, keysOf(words(one.text)))).length > facts.length / 2,
  );
  return ground
    ? { ...reading, odds: ground.odds, contradiction: Math.min(0, ground.contradiction), signals: ground.signals }
    : reading;
}
