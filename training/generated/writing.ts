import { unique } from '../../src/core/lists';
import type { Dice } from './dice';

export interface Turn {
  question: string;
  /** Sentences, which may still hold choices of wording. */
  answer: string[];
  /** The texts of the sources that the answer draws on. */
  needs: string[];
}

export interface Case {
  sources: string[];
  turns: Turn[];
}

export const capital = (text: string): string => text.replace(/^[a-z]/, (letter) => letter.toUpperCase());

export const listed = (items: string[], joint = 'and'): string =>
  items.length > 1 ? `${items.slice(0, -1).join(', ')} ${joint} ${items.at(-1)}` : items.join('');

export function variant(right: string, wrong: string, kind: string): string {
  if (right === wrong) throw new Error(`A false variant equals the true one: ${right}`);
  return `⟦${right}‖${wrong}‖${kind}⟧`;
}

export const polar = (holds: boolean, yes: string, no: string, kind: string): string =>
  holds ? variant(yes, no, kind) : variant(no, yes, kind);

export const yesOrNo = (holds: boolean): string => `${polar(holds, 'Yes', 'No', 'yesno')}.`;

/** A bare Yes or No, the claim alone, or both. */
export const verdict = (dice: Dice, holds: boolean, claim: string): string[] =>
  dice.pick([[yesOrNo(holds)], [claim], [claim], [yesOrNo(holds), claim], [yesOrNo(holds), claim]]);

export function grid(dice: Dice, rows: string[][]): string {
  const lines = rows.map((cells) => cells.map(capital).join(' | '));
  if (dice.chance(0.25)) return lines.join('\n');
  const [head, ...body] = lines.map((line) => `| ${line} |`);
  return [head, `|${'---|'.repeat(rows[0]?.length ?? 0)}`, ...body].join('\n');
}

function sentence(dice: Dice, wording: string): string {
  const text = dice.say(wording);
  const opened = text.replace(/^⟦([^‖]*)‖([^‖]*)/, (_, right, wrong) => `⟦${capital(right)}‖${capital(wrong)}`);
  return capital(dice.chance(0.12) ? opened.replace(/(?<= )⟦[^⟧]*⟧/, '**$&**') : opened);
}

export function written(dice: Dice, { sources, turns }: Case): string {
  const order = dice.some(sources);
  const exchanges = dice.some(turns, dice.between(4, 6)).flatMap(({ question, answer, needs }) => {
    const asked = dice.say(question);
    const numbers = unique(needs.map((source) => order.indexOf(source) + 1)).sort();
    return [
      '@question',
      dice.chance(0.2) ? asked.replace(/\?$/, '') : asked.replace(/(?<=^|[.?] )[a-z]/g, capital),
      `@needs ${numbers.join(' ')}`,
      '@answer',
      answer.map((wording) => sentence(dice, wording)).join(' '),
    ];
  });
  return ['=== en', ...order.flatMap((source) => ['@source', source]), ...exchanges, ''].join('\n');
}
