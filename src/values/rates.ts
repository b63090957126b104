import { sameValue } from './compare';
import { overPeriod, termOf } from './terms';
import { DAY, MONTH, WEEK, YEAR } from './units';
import type { Unit, Value } from './value';

const PERIOD_WORDS = new Map([
  [DAY, 'a day'],
  [WEEK, 'a week'],
  [MONTH, 'a month'],
  [YEAR, 'a year'],
]);

/** "$12 a month = $144 a year", if the figure is one of the sources' rates over one of `periods`. */
export function sameRate(figure: Value, sources: readonly Value[], periods: readonly Unit[]): string | undefined {
  for (const source of sources)
    for (const period of periods) {
      const [from, to] = [source.per, period].map((unit) => unit && PERIOD_WORDS.get(unit.size));
      const restated = from && to && source.per?.dimension === 'duration' && overPeriod(termOf(source, 0, 1), period);
      if (restated && sameValue({ ...source, readings: [restated.amount / (source.unit?.size ?? 1)] }, figure))
        return `${source.text} ${from} = ${figure.text} ${to}`;
    }
  return undefined;
}
