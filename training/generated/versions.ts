import { at } from '../../src/core/lists';
import { asked, catalogueOf, cell, laidOut, product, stated, type Column } from './catalogue';
import type { Dice } from './dice';
import { DOMAINS, padded } from './vocabulary';
import { polar, variant, verdict, type Case, type Turn } from './writing';

/** The headings of a current and of a superseded text. */
function headings(dice: Dice): [string, string] {
  const [year, version] = [dice.between(2021, 2027), dice.between(2, 9)];
  const before = year - dice.between(1, 3);
  const paper = dice.say('[Terms|Fact sheet|Product guide|Specification|Schedule|Handbook|Customer guide]');
  return dice.pick<[string, string]>([
    [`${paper} (current)`, `${paper} ([superseded|SUPERSEDED|outdated|obsolete])`],
    [`${paper} ${year}`, `${paper} ${before}`],
    [`${paper} v${version}`, `${paper} v${version - 1}`],
    [paper, `[ARCHIVED|Archive|Deprecated]: ${paper}`],
    [paper, `${paper}\nThis page is [no longer valid|out of date|kept for reference only].`],
    [`${paper}, effective [January|April|July] ${year}`, `${paper}, [expired|withdrawn in] December ${year - 1}`],
    [`${paper}\nLast updated: ${year}-0[2|5|9]-14`, `${paper}\nLast updated: ${before}-1[0|1|2]-03`],
    [`${paper}, issue ${version}\nThis issue replaces issue ${version - 1}.`, `${paper}, issue ${version - 1}`],
    [`${paper}, blue edition\nThe green edition no longer applies.`, `${paper}, green edition`],
    [`${paper}, spring release\nThis supersedes the autumn release.`, `${paper}, autumn release`],
    ['Status: [active|in force|live]', 'Status: [retired|withdrawn|replaced]'],
    ['[docs|help|kb]/[latest|current]/details.md', '[docs|help|kb]/[legacy|old|archive]/details.md'],
    ['[What applies now|After the changes]', '[What used to apply|Before the changes]'],
  ]);
}

export function versionCase(dice: Dice): Case {
  const domain = dice.pick(DOMAINS);
  const rows = dice.between(1, 2);
  const both = catalogueOf(dice, domain, [domain.price, domain.fee, ...domain.features], 2 * rows);
  const names = both.names.slice(0, rows);
  const edition = (heading: string, from: number): string => {
    const columns = both.columns.map((column) => ({ ...column, values: column.values.slice(from) }));
    return `${dice.say(heading)}\n${laidOut(dice, { ...both, names, columns })}`;
  };
  const [newHeading, oldHeading] = headings(dice);
  const [current, old] = [edition(newHeading, 0), edition(oldHeading, rows)];

  const turn = (column: Column): Turn => {
    const row = dice.between(0, rows - 1);
    const [name, { label, values }] = [product(both, row), column];
    const [now, then] = [cell(both, column, row), cell(both, column, row + rows)];
    const fact = `${dice.say('', '', '[currently|at present|as things stand|under the latest terms], ')}${stated(dice, name, column, variant(now, then, 'cell'))}`;
    if (dice.chance(0.6)) {
      return { question: asked(dice, name, `[current |latest |]${label}`), answer: [fact], needs: [current] };
    }
    if (dice.chance()) {
      const isRight = dice.chance();
      const guess = isRight ? now : then;
      const question = dice.say(
        `is the ${label} for ${name} [currently |now |]${guess}?`,
        `[I read|I was told|a friend says] that the ${label} for ${name} is ${guess}. is that [right|correct|true]?`,
      );
      return { question, answer: verdict(dice, isRight, fact), needs: [current] };
    }
    const rose = at(values, row) > at(values, row + rows);
    const [up, down] = dice.pick<[string, string]>([
      ['gone up', 'gone down'],
      ['increased', 'decreased'],
      ['risen', 'fallen'],
    ]);
    const change = `the ${label} for ${name} has ${polar(rose, up, down, 'negation')}.`;
    const past = `[previously|in the older version|before the update], the ${label} for ${name} was ${variant(then, now, 'cell')}.`;
    return {
      question: `[how has|in what way has] the ${label} [for|of] ${name} [changed|been revised]?`,
      answer: dice.pick([
        [change, fact],
        [past, fact],
        [fact, past],
        [change, past],
      ]),
      needs: [current, old],
    };
  };

  return { sources: padded(dice, [current, old]), turns: both.columns.map(turn) };
}
