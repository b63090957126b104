import { grouped } from '../core/lists';
import type { Review } from '../core/review';
import { distinctNames } from '../core/reviewer';
import type { Briefs } from '../core/score';
import { confusion, kappa } from '../stats/agreement';
import { wilson, type Interval } from '../stats/intervals';

export interface PairAgreement {
  /** Two people, or one and the checker. */
  between: [string, string];
  rows: number;
  agreed: number;
  interval: Interval;
  kappa?: number;
}

/** How often each two people agree on the rows that both judged, and each of them with the checker. */
export function teamAgreement(reviews: readonly Review[], rows: readonly Briefs[], metric: string): PairAgreement[] {
  const verdicts = reviews
    .filter((review) => review.metric === metric)
    .flatMap((review) =>
      review.opinions.flatMap(({ reviewer, good }) =>
        good === undefined ? [] : [{ reviewer, good, row: review.row }],
      ),
    );
  const names = distinctNames(verdicts.map(({ reviewer }) => reviewer));
  const people = [...grouped(verdicts, ({ reviewer }) => reviewer.id)]
    .map(([id, own]) => ({ name: names.get(id) ?? '', says: new Map(own.map(({ row, good }) => [row, good])) }))
    .sort((a, b) => a.name.localeCompare(b.name));
  const checked = verdicts.flatMap(({ row }) => {
    const brief = rows[row]?.[metric];
    return brief?.status === 'scored' ? [[row, brief.pass] as const] : [];
  });
  const raters = [...people, { name: 'the checker', says: new Map(checked) }];
  return people.flatMap((first, place) =>
    raters.slice(place + 1).flatMap((second): PairAgreement[] => {
      const both = [...first.says].flatMap(([row, good]) =>
        second.says.has(row) ? [{ good, pass: second.says.get(row) === true }] : [],
      );
      const table = confusion(both);
      const agreed = table.bothPass + table.bothFail;
      return both.length
        ? [
            {
              between: [first.name, second.name],
              rows: both.length,
              agreed,
              interval: wilson(agreed, both.length),
              kappa: kappa(table),
            },
          ]
        : [];
    }),
  );
}
