import { at, range } from '../../src/core/lists';
import type { Dice } from './dice';
import { CURRENCIES, GRADES, inventedName, inventedNames, shown, valuesOf } from './vocabulary';
import type { Domain, Measure } from './vocabulary';
import { capital, grid, listed } from './writing';

export interface Column extends Measure {
  values: number[];
}

export interface Catalogue {
  noun: string;
  currency: string;
  names: string[];
  columns: Column[];
}

export function catalogueOf(dice: Dice, { noun }: Domain, measures: Measure[], rows: number): Catalogue {
  const family = dice.say('', `${inventedName(dice)} `);
  return {
    noun,
    currency: dice.pick(CURRENCIES),
    names: dice.chance() ? inventedNames(dice, rows) : dice.some(GRADES, rows).map((grade) => family + grade),
    columns: measures.map((measure) => ({ ...measure, values: valuesOf(dice, measure, rows) })),
  };
}

export const cell = ({ currency }: Catalogue, column: Column, row: number): string =>
  shown(at(column.values, row), column.unit, currency);

export const product = ({ names, noun }: Catalogue, row: number): string =>
  `[${at(names, row)}|the ${at(names, row)} ${noun}]`;

export function stated(dice: Dice, name: string, { label, verb }: Measure, value: string): string {
  if (verb && dice.chance(0.4)) return dice.say(`${name} ${verb.replace('#', () => value)}.`);
  return dice.say(
    `the ${label} [for|of] ${name} is ${value}.`,
    `[for|with] ${name}, the ${label} is ${value}.`,
    `${name} has its ${label} [set|listed] at ${value}.`,
    `the ${label} is ${value} [for|with] ${name}.`,
    `${value} is the ${label} for ${name}.`,
    `if you [choose|go with|pick] ${name}, the ${label} [is|will be] ${value}.`,
  );
}

export const asked = (dice: Dice, name: string, label: string): string =>
  dice.say(
    `[what is|what's] the ${label} [for|of] ${name}?`,
    `${label} for ${name}?`,
    `[can|could] you [tell me|check|look up] the ${label} for ${name}?`,
    `I'm [looking at|considering|interested in] ${name}. what's the ${label}?`,
    `I need to know the ${label} for ${name}.`,
    `remind me of the ${label} for ${name}[, please|].`,
  );

/** The facts of some rows as a table in either orientation, a list or prose. */
export function laidOut(dice: Dice, catalogue: Catalogue, rows = range(catalogue.names.length)): string {
  const { noun, names } = catalogue;
  const columns = dice.some(catalogue.columns).map((column) => ({ ...column, label: dice.say(column.label) }));
  const head = [noun, ...columns.map(({ label }) => label)];
  const body = rows.map((row) => [at(names, row), ...columns.map((column) => cell(catalogue, column, row))]);
  const fields = (row: number, joint: string): string[] =>
    columns.map((column) => column.label + joint + cell(catalogue, column, row));
  const prose = (row: number): string[] =>
    columns.map((column) => capital(stated(dice, product(catalogue, row), column, cell(catalogue, column, row))));
  const across = (column: Column): string[] => rows.map((row) => `${cell(catalogue, column, row)} for ${names[row]}`);
  return dice.pick([
    () => grid(dice, [head, ...body]),
    () =>
      grid(
        dice,
        head.map((label, index) => [label, ...body.map((cells) => at(cells, index))]),
      ),
    () => rows.map((row) => `- ${names[row]}: ${fields(row, ' ').join('; ')}`).join('\n'),
    () => rows.map((row) => [`### ${names[row]}`, ...fields(row, ': ').map(capital)].join('\n')).join('\n'),
    () => rows.map((row) => prose(row).join(' ')).join('\n'),
    () => columns.map((column) => `The ${column.label} is ${listed(across(column))}.`).join(' '),
  ])();
}

/** For each row, the source that holds it. */
export function sourcesByRow(dice: Dice, catalogue: Catalogue, mostSources: number): string[] {
  const { names, noun } = catalogue;
  if (names.length <= mostSources && dice.chance(0.35)) return names.map((_, row) => laidOut(dice, catalogue, [row]));
  const title = dice.say(`[## |# |]${inventedName(dice)} ${noun} [guide|options|comparison|overview|details]\n`, '');
  const source = title + laidOut(dice, catalogue);
  return names.map(() => source);
}
