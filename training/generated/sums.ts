import { at, range, unique } from '../../src/core/lists';
import { catalogueOf, product, sourcesByRow } from './catalogue';
import type { Dice } from './dice';
import { CURRENCIES, DOMAINS, inventedName, shown } from './vocabulary';
import { capital, variant, type Case, type Turn } from './writing';

const TRENDS = ['change in revenue', 'margin', 'annual return', 'growth rate', 'change in traffic', 'budget variance'];
const COUNTS = ['number of branches', 'number of suppliers', 'headcount', 'number of partners', 'number of reviews'];
const WAITS = ['refund time', 'repair time', 'lead time', 'reply time', 'complaint handling time', 'approval time'];
const SUMS = ['late payment penalty', 'referral bonus', 'welcome credit', 'lost card charge', 'call-out charge'];
const ALLOWANCES = ['credits', 'support hours', 'downloads', 'print pages', 'guest passes', 'call minutes', 'exports'];

/** A fact whose false twin keeps the number and changes its sign, bound, currency or unit. */
function qualified(dice: Dice, firm: string, sort: number): { fact: string; turn: Omit<Turn, 'needs'> } {
  const [count, percent] = [dice.between(2, 30), dice.between(3, 190) / 10];
  const [size, money] = [dice.between(3, 60) * dice.pick([1, 5, 10]), dice.between(5, 150)];
  const sorts: [string[], string[]][] = [
    [TRENDS, [`-${percent}%`, `[+|]${percent}%`]],
    [COUNTS, [`[more than|over|above] ${size}`, `[exactly |]${size}`, `[fewer than|under|below] ${size}`]],
    [WAITS, [`${count} [working|business] days`, `${count} calendar days`, `${count} weeks`, `${count} hours`]],
    [SUMS, CURRENCIES.map((currency) => shown(money, '¤', currency))],
  ];
  const [labels, forms] = at(sorts, sort);
  const [label, [right, wrong]] = [dice.pick(labels), dice.two(forms)];
  const state = (value: string): string =>
    dice.say(
      `the ${label} at ${firm} [is|stands at] ${value}.`,
      `${firm} [gives|reports|lists] its ${label} as ${value}.`,
      `[at|for] ${firm}, the ${label} is ${value}.`,
      `${firm}'s ${label} is ${value}.`,
    );
  const question = `[what is|what's|do you know|can you tell me] [the ${label} at ${firm}|${firm}'s ${label}]?`;
  return { fact: capital(state(right)), turn: { question, answer: [state(variant(right, wrong, 'qualifier'))] } };
}

export function sumCase(dice: Dice): Case {
  const domain = dice.pick(DOMAINS);
  const [{ per }, goods] = [domain, dice.pick(ALLOWANCES)];
  const quota = {
    label: `allowance of ${goods}`,
    unit: '#',
    least: 20,
    most: dice.pick([60, 200, 900]),
    verb: `includes # ${goods}`,
  };
  const subscribed = ['plan', 'membership', 'licence', 'account', 'server'].includes(domain.noun);
  const catalogue = catalogueOf(
    dice,
    domain,
    [domain.price, domain.fee, ...(subscribed ? [quota] : [])],
    dice.between(2, 3),
  );
  const rows = range(catalogue.names.length);
  const sources = sourcesByRow(dice, catalogue, 3);
  const value = (column: number, row: number): number => at(at(catalogue.columns, column).values, row);
  const money = (amount: number): string => shown(amount, '¤', catalogue.currency);
  const fee = domain.fee.label;

  const [firm, [percent, otherPercent]] = [
    `${inventedName(dice)} ${dice.say('[Group|Ltd|Holdings|Direct]')}`,
    dice.two([5, 10, 15, 20, 25, 30, 40]),
  ];
  const [group, otherGroup] = dice.two(['students', 'members', 'veterans', 'teachers', 'nurses', 'residents']);
  const facts = dice.some(range(4), dice.between(2, 3)).map((sort) => qualified(dice, firm, sort));
  const discounts = dice.some([
    `${group} [get|receive] ${percent}% off`,
    `${otherGroup} [get|receive] ${otherPercent}% off`,
  ]);
  const notes = dice
    .some([
      capital(dice.say(`${discounts.join(' and ')} the ${domain.price.label}.`)),
      dice.say(`The ${fee} is [paid once|a one-off payment|due only once], whatever the number of ${per}s.`),
      ...facts.map(({ fact }) => fact),
    ])
    .join(dice.pick([' ', '\n']));

  const total = (withFee: boolean): Turn => {
    const [[row, other], count] = [dice.two(rows), dice.between(2, 12)];
    const spelled = dice.chance(0.4);
    const result = (priceRow: number): string => {
      const [price, extra] = [value(0, priceRow), withFee ? value(1, row) : 0];
      const working = `${count} × ${money(price)}${withFee ? ` + ${money(extra)}` : ''}`;
      return spelled ? `${working} = ${money(count * price + extra)}` : money(count * price + extra);
    };
    // A multiple of the count, or the question alone would show it to be wrong.
    const error = count * dice.pick([-2, -1, 1, 2]);
    const slip = count * value(0, row) + (withFee ? value(1, row) : 0) + error;
    const sum = variant(result(row), !spelled && dice.chance(0.3) ? money(slip) : result(other), 'sum');
    const [name, amount] = [product(catalogue, row), `${count} ${per}s`];
    const scope = `${withFee ? '[including|with|counting]' : '[excluding|before|without]'} the ${fee}`;
    return {
      question: dice.say(
        `[how much is|what's the total for|what would I pay for] ${name} for ${amount}, ${scope}?`,
        `[I need|I want|I'm considering] ${name} for ${amount}. [what's the cost|how much is that] ${scope}?`,
      ),
      answer: [
        dice.say(
          `${name} for ${amount} [comes to|costs|works out at] ${sum}, ${scope}.`,
          `${scope}, [you'd pay|the total is|it adds up to] ${sum}.`,
          `[that comes to|your total is|it would be] ${sum}.`,
          `for ${amount}, [expect to pay|the bill is] ${sum} ${scope}.`,
        ),
      ],
      needs: [at(sources, row)],
    };
  };

  const discounted = (): Turn => {
    const [row, other] = dice.two(rows);
    const cut = (priceRow: number, off: number): string => money(Math.round(value(0, priceRow) * (100 - off)) / 100);
    const right = cut(row, percent);
    const price = variant(
      right,
      dice.pick([cut(other, percent), cut(row, otherPercent)].filter((sum) => sum !== right)),
      'sum',
    );
    const name = product(catalogue, row);
    return {
      question: dice.say(
        `[what|how much] do ${group} pay per ${per} for ${name}?`,
        `[what's|what is] the ${domain.price.label} of ${name} [with|after] the discount for ${group}?`,
      ),
      answer: [
        dice.say(
          `${group} [pay|are charged] ${price} per ${per} for ${name}.`,
          `[with|after] the discount, ${name} [is|costs|drops to] ${price} per ${per}.`,
          `for ${group}, the ${domain.price.label} [falls to|comes down to|is] ${price}.`,
        ),
        ...(dice.chance(0.4)
          ? [`the [discount|reduction] for ${group} is ${variant(`${percent}%`, `${otherPercent}%`, 'cell')}.`]
          : []),
      ],
      needs: [at(sources, row), notes],
    };
  };

  const remainder = (): Turn => {
    const [row, other] = dice.two(rows);
    const used = dice.between(2, Math.min(value(2, row), value(2, other)) - 2);
    const spelled = dice.chance(0.3);
    const rest = (of: number): string =>
      `${value(2, of) - used} ${goods}${spelled ? ` (${value(2, of)} − ${used})` : ''}`;
    const left = variant(rest(row), rest(other), 'sum');
    return {
      question: `I [have|am on] ${product(catalogue, row)} and have used ${used} ${goods}. how many [are left|remain|do I still have]?`,
      answer: [
        dice.say(
          `you [have|still have] ${left} [left|remaining|to use].`,
          `that leaves [you with |]${left}.`,
          `${left} [remain|are left].`,
        ),
      ],
      needs: [at(sources, row)],
    };
  };

  const sums = [total(false), total(true), discounted(), ...(subscribed ? [remainder(), remainder()] : [])];
  return {
    sources: unique([...sources, notes]),
    turns: [...sums, ...facts.map(({ turn }) => ({ ...turn, needs: [notes] }))],
  };
}
