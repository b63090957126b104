import { at, range, unique } from '../../src/core/lists';
import type { Dice } from './dice';
import { inventedNames, measure, shown, valuesOf } from './vocabulary';
import { polar, variant, verdict, type Case, type Turn } from './writing';

/** The `verb` of an amount is its JSON key; an action is a verb and its participle. */
const RECORDS = [
  {
    noun: 'order',
    states: ['shipped', 'delivered', 'on hold', 'being packed'],
    amount: measure('total|amount', '$#', 12, 900, 'total_usd'),
    party: 'carrier',
    flag: 'insured',
    actions: ['cancel cancelled', 'refund refunded'],
    extras: 'return',
  },
  {
    noun: 'ticket',
    states: ['open', 'resolved', 'awaiting a reply', 'in triage'],
    amount: measure('age', '# days', 2, 60, 'age_days'),
    party: 'assignee',
    flag: 'urgent',
    actions: ['escalate escalated', 'merge merged'],
    extras: 'comment',
  },
  {
    noun: 'invoice',
    states: ['paid', 'overdue', 'in draft', 'void'],
    amount: measure('amount|total', '€#', 40, 6000, 'amount_eur'),
    party: 'customer',
    flag: 'taxable',
    actions: ['export exported', 'archive archived'],
    extras: 'reminder',
  },
  {
    noun: 'booking',
    states: ['confirmed', 'waitlisted', 'expired', 'pending'],
    amount: measure('length|duration', '# nights', 2, 21, 'nights'),
    party: 'hotel',
    flag: 'refundable',
    actions: ['update updated', 'transfer transferred'],
    extras: 'request',
  },
  {
    noun: 'server',
    states: ['running', 'stopped', 'unreachable', 'starting'],
    amount: measure('disk usage|disk utilisation', '#%', 5, 98, 'disk_used_pct'),
    party: 'owner',
    flag: 'encrypted',
    actions: ['rename renamed', 'tag tagged'],
    extras: 'snapshot',
  },
  {
    noun: 'claim',
    states: ['approved', 'denied', 'under review', 'withdrawn'],
    amount: measure('value|amount', '£#', 80, 7000, 'value_gbp'),
    party: 'handler',
    flag: 'flagged',
    actions: ['amend amended', 'link linked'],
    extras: 'document',
  },
  {
    noun: 'shipment',
    states: ['in transit', 'at customs', 'delivered', 'lost'],
    amount: measure('weight|gross weight', '# kg', 3, 800, 'weight_kg'),
    party: 'courier',
    flag: 'fragile',
    actions: ['redirect redirected', 'split split'],
    extras: 'alert',
  },
  {
    noun: 'prescription',
    states: ['ready', 'collected', 'expired', 'out of stock'],
    amount: measure('quantity|pack size', '# tablets', 7, 120, 'tablets'),
    party: 'pharmacy',
    flag: 'repeatable',
    actions: ['renew renewed', 'print printed'],
    extras: 'warning',
  },
  {
    noun: 'card',
    states: ['active', 'frozen', 'expired', 'being issued'],
    amount: measure('limit|spending limit', '$#', 300, 9000, 'limit_usd'),
    party: 'holder',
    flag: 'contactless',
    actions: ['replace replaced', 'upgrade upgraded'],
    extras: 'dispute',
  },
];

const SUCCESSES = ['true', 'OK', '"success"', '{"success": true}', '{"status": "done"}', '{"ok": true, "error": null}'];
const FAILURES = [
  'false',
  'ERROR',
  '"failed"',
  '{"success": false}',
  '{"status": "failed"}',
  '{"ok": false, "error": "locked"}',
  'Error: 403 Forbidden',
];

const json = (value: unknown): string => JSON.stringify(value, null, 1).replace(/,\n */g, ', ').replace(/\n */g, '');
const call = (name: string, input: object, result: string): string => `${name}(${json(input)}) returned ${result}`;

export function toolCase(dice: Dice): Case {
  const { noun, states, amount, party, flag, actions, extras } = dice.pick(RECORDS);
  const rows = range(dice.between(2, 3));
  const [prefix, base] = [
    dice.say(`${noun.slice(0, dice.between(1, 3)).toUpperCase()}[-|]`, '#'),
    dice.between(100, 90000),
  ];
  const ids = dice.some(range(dice.pick([6, 90, 900])), rows.length).map((offset) => prefix + (base + offset));
  const [statuses, amounts] = [dice.some(states), valuesOf(dice, amount, rows.length)];
  const [parties, flags] = [inventedNames(dice, rows.length), rows.map(() => dice.chance())];
  const [idKey, stateKey, flagKey] = [
    dice.say(`[id|${noun}_id|ref]`),
    dice.say('[status|state]'),
    dice.say(`[is_|]${flag}`),
  ];
  const input = (row: number): object => ({ [idKey]: ids[row] });
  const fields = dice.some<[string, unknown[]]>([
    [stateKey, statuses],
    [amount.verb, amounts],
    [party, parties],
    [flagKey, flags],
  ]);
  const record = (row: number): object => Object.fromEntries(fields.map(([key, values]) => [key, values[row]]));
  const getter = dice.say(`[get|fetch|lookup|describe]_${noun}`);
  const all = json(rows.map((row) => ({ ...input(row), ...record(row) })));
  const list = call(dice.say(`[list|search|find]_${noun}s`), { limit: dice.pick([10, 20, 50]) }, all);
  const separate = dice.chance();
  const sources = rows.map((row) => (separate ? call(getter, input(row), json(record(row))) : list));
  const name = (row: number): string => `[${noun} |]${ids[row]}`;

  const field = (label: string, values: string[], among = rows): Turn => {
    const row = dice.pick(among);
    const other = dice.pick(rows.filter((each) => each !== row));
    const swapsId = dice.chance(0.3);
    const subject = swapsId ? `${noun} ${variant(at(ids, row), at(ids, other), 'entity')}` : name(row);
    const value = swapsId ? at(values, row) : variant(at(values, row), at(values, other), 'cell');
    const isState = values === statuses && dice.chance(0.7);
    const answer = isState
      ? `${subject} [is|is currently|shows as|is marked as|is listed as|is now] ${value}.`
      : dice.say(
          `the ${label} [for|of] ${subject} is ${value}.`,
          `[for|on] ${subject}, the ${label} is [listed as |recorded as |]${value}.`,
          `${subject} [has|shows|lists] ${value} as its ${label}.`,
          `[I can see|the record says|the system shows] that the ${label} of ${subject} is ${value}.`,
        );
    const question = dice.say(
      `[what's|what is|can you check|could you find] the ${label} [for|of] ${name(row)}?`,
      `[look up|tell me|I need] the ${label} [for|of] ${name(row)}.`,
    );
    return { question, answer: [answer], needs: [at(sources, row)] };
  };

  const flagged = (): Turn => {
    const row = dice.pick(rows);
    const holds = at(flags, row);
    const claim = `[the record shows that |I can see that ||]${name(row)} ${polar(holds, 'is', dice.say("[is not|isn't]"), 'negation')} [marked as |]${flag}.`;
    const question = dice.say(`is ${name(row)} [marked as |listed as |]${flag}?`, `${name(row)}: [is it |]${flag}?`);
    return { question, answer: verdict(dice, holds, claim), needs: [at(sources, row)] };
  };

  const [verb, done] = dice.pick(actions).split(' ');
  const [tried, worked] = [dice.some(rows, dice.between(1, 2)), dice.two([true, false])];
  const attempts = tried.map((row, index) =>
    call(`${verb}_${noun}`, input(row), dice.pick(at(worked, index) ? SUCCESSES : FAILURES)),
  );
  const log = attempts.join('\n');
  const acted = tried.map((row, index): Turn => {
    const ok = (yes: string, no: string): string => polar(at(worked, index), yes, no, 'negation');
    const claim = dice.say(
      `${name(row)} ${ok('has been', 'has not been')} ${done}.`,
      `I ${ok('was able', "wasn't able")} to ${verb} ${name(row)}.`,
      `the [request|attempt] to ${verb} ${name(row)} ${ok('succeeded', 'failed')}.`,
      `${ok(`I've ${done}`, `I couldn't ${verb}`)} ${name(row)}[ for you|].`,
      `${name(row)} ${ok('was successfully', 'could not be')} ${done}.`,
      `your request to ${verb} ${name(row)} ${ok('went', "didn't go")} through.`,
    );
    if (dice.chance())
      return {
        question: `[please |go ahead and |I'd like you to |]${verb} ${name(row)}.`,
        answer: [claim],
        needs: [log],
      };
    const question = dice.say(`did you [manage to |]${verb} ${name(row)}?`, `has ${name(row)} been ${done}?`);
    return { question, answer: verdict(dice, at(worked, index), claim), needs: [log] };
  });

  const [searched, finds] = [dice.some(rows, 2), dice.two([true, false])];
  const wrapper = dice.pick(['', 'results', 'items', `${extras}s`]);
  const searches = searched
    .map((row, index) => {
      const items = range(at(finds, index) ? dice.between(2, 3) : 0).map((offset) => ({ id: (base % 700) + offset }));
      return call(`list_${extras}s`, { [noun]: ids[row] }, json(wrapper ? { [wrapper]: items } : items));
    })
    .join('\n');
  const some = (yes: string, no: string): string => polar(at(finds, 0), yes, no, 'negation');
  const target = name(at(searched, 0));
  const found = dice.say(
    `there are ${some('some', 'no')} ${extras}s [on|for] ${target}.`,
    `I ${some('found some', "didn't find any")} ${extras}s [on|for] ${target}.`,
    `${target} ${some('has', 'has no')} ${extras}s [on file|on record|listed].`,
  );
  const search: Turn = {
    question: `[are there any|do you see any|any] ${extras}s [on|for] ${target}?`,
    answer: verdict(dice, at(finds, 0), found),
    needs: [searches],
  };

  const searchFits = unique(sources).length < 3 && dice.chance(0.7);
  const values = amounts.map((value) => shown(value, amount.unit));
  // An action that worked may have changed the status since it was read.
  const unchanged = rows.filter((row) => !worked[tried.indexOf(row)]);
  const lookUps = [field('status', statuses, unchanged), field(amount.label, values), field(party, parties), flagged()];
  return {
    sources: unique([...sources, log, ...(searchFits ? [searches] : [])]),
    turns: [...lookUps, ...acted, ...(searchFits ? [search] : [])],
  };
}
