import { at, best, range, unique } from '../../src/core/lists';
import { asked, catalogueOf, cell, product, sourcesByRow, stated } from './catalogue';
import type { Dice } from './dice';
import { DOMAINS, padded } from './vocabulary';
import { listed, polar, variant, yesOrNo, type Case, type Turn } from './writing';

const TIME_SPAN = /time|period|length|life|term|warranty/;

export function tableCase(dice: Dice): Case {
  const domain = dice.pick(DOMAINS);
  const measures = dice.some([domain.price, domain.fee, ...domain.features], dice.between(2, 4));
  const catalogue = catalogueOf(dice, domain, measures, dice.between(2, 5));
  const { names, columns, noun } = catalogue;
  const rows = range(names.length);
  const sources = sourcesByRow(dice, catalogue, 4);

  const misread = (index: number, row: number): string => {
    const column = at(columns, index);
    const right = cell(catalogue, column, row);
    const alike = columns.filter(({ unit }) => unit === column.unit).map((other) => cell(catalogue, other, row));
    const neighbours = [...rows.map((other) => cell(catalogue, column, other)), ...alike];
    return variant(right, dice.pick(neighbours.filter((value) => value !== right)), 'cell');
  };
  const fact = (index: number, row: number): string =>
    stated(dice, product(catalogue, row), at(columns, index), misread(index, row));

  const lookUp = (): Turn => {
    const [row, indices] = [dice.pick(rows), dice.some(range(columns.length), dice.between(1, 2))];
    const labels = indices.map((index) => at(columns, index).label);
    const question = asked(dice, product(catalogue, row), listed(labels));
    const terse = indices.length === 1 && dice.chance(0.3);
    const answer = indices.map((index) =>
      terse ? `[it's |it is |that's |]${misread(index, row)}.` : fact(index, row),
    );
    return { question, answer, needs: [at(sources, row)] };
  };

  const owner = (): Turn => {
    const [[row, other], column] = [dice.two(rows), dice.pick(columns)];
    const value = cell(catalogue, column, row);
    return {
      question: `[which|what] [${noun}|one|option] [has|lists] ${value} as [its|the] ${column.label}?`,
      answer: [stated(dice, variant(at(names, row), at(names, other), 'entity'), column, value)],
      needs: [at(sources, row)],
    };
  };

  const compare = (): Turn => {
    const [[first, second], index, wantsMore] = [dice.two(rows), dice.between(0, columns.length - 1), dice.chance()];
    const { label, values } = at(columns, index);
    const [more, less] = TIME_SPAN.test(label) ? ['longer', 'shorter'] : ['higher', 'lower'];
    const [one, another] = [at(names, first), at(names, second)];
    const isMore = at(values, first) > at(values, second);
    const [word, winner] = [wantsMore ? more : less, polar(isMore === wantsMore, one, another, 'entity')];
    const direction = polar(isMore, more, less, 'negation');
    const price = `${one} [is|works out] ${polar(isMore, dice.say('[dearer|more expensive]'), 'cheaper', 'negation')}`;
    const claim = dice.say(
      `${winner} has the ${word} ${label} of the two.`,
      `[of|between] ${one} and ${another}, the ${label} is ${word} [for|with] ${winner}.`,
      `the ${label} is ${direction} for ${one} than for ${another}.`,
      `${one} has a ${direction} ${label} than ${another}.`,
      `compared with ${another}, ${one} has the ${direction} ${label}.`,
      label === domain.price.label
        ? `${price} per ${domain.per} than ${another}.`
        : `next to ${another}, the ${label} for ${one} is ${direction}.`,
    );
    const closed = dice.chance(0.35);
    const question = closed
      ? dice.say(
          `is the ${label} ${word} [for|with] ${one} than [for|with] ${another}?`,
          `does ${one} [have|come with] a ${word} ${label} than ${another}?`,
        )
      : dice.say(
          `[which|what] has the ${word} ${label}, ${one} or ${another}?`,
          `${one} [vs|or] ${another}: which has the ${word} ${label}?`,
          `[compare|help me compare] the ${label} of ${one} and ${another}.`,
          `how do ${one} and ${another} [differ|compare] on ${label}?`,
        );
    const details = dice.chance(0.35) ? [fact(index, dice.pick([first, second]))] : [];
    const answer = closed ? [yesOrNo(isMore === wantsMore), ...dice.pick([details, [claim]])] : [claim, ...details];
    return { question, answer, needs: [at(sources, first), at(sources, second)] };
  };

  const extreme = (): Turn => {
    const [{ label, values }, sign] = [dice.pick(columns), dice.pick([1, -1])];
    const top = best(rows, (row) => sign * at(values, row));
    const word = at(TIME_SPAN.test(label) ? ['longest', 'shortest'] : ['highest', 'lowest'], sign > 0 ? 0 : 1);
    const name = variant(at(names, top), dice.pick(names.filter((_, row) => row !== top)), 'entity');
    const priced = `the ${sign > 0 ? '[dearest|priciest|most expensive]' : '[cheapest|least expensive]'} ${noun}`;
    const title = (): string =>
      label === domain.price.label ? `${priced} per ${domain.per}` : `the [${noun}|one] with the ${word} ${label}`;
    return {
      question: dice.say(`[which is|what's] ${title()}?`, `[I want|show me|find me|I'm after] ${title()}.`),
      answer: [
        dice.say(
          `${name} is ${title()}.`,
          `${title()} is ${name}.`,
          `[that would be|that's|it's] ${name}.`,
          `${name} [has|comes with] the ${word} ${label}.`,
          `you'll find the ${word} ${label} with ${name}.`,
          `the ${label} is ${word} for ${name}.`,
        ),
      ],
      needs: sources,
    };
  };

  const makers = [lookUp, lookUp, lookUp, owner, compare, names.length > 2 ? extreme : compare];
  return { sources: padded(dice, unique(sources)), turns: makers.map((make) => make()) };
}
