import { at, range } from '../../src/core/lists';
import type { Dice } from './dice';
import { CURRENCIES, inventedName, measure, padded, shown, valuesOf, type Measure } from './vocabulary';
import { capital, grid, listed, polar, variant, verdict, type Case, type Turn } from './writing';

/** The `verb` of a figure is how a user states their own. */
const SCALES: { figure: Measure; outcome: Measure; benefits: string[] }[] = [
  {
    figure: measure(
      'parcel weight|package weight',
      '# kg',
      4,
      45,
      '[my parcel weighs|the box is|my package comes to] #',
    ),
    outcome: measure('postage|shipping cost', '¤', 4, 60),
    benefits: ['home collection', 'tracked delivery', 'the flat rate'],
  },
  {
    figure: measure('age', '# years', 16, 75, "[I am|I'm] # old"),
    outcome: measure('annual premium|yearly premium', '¤', 90, 900),
    benefits: ['the concession fare', 'a free health check', 'the wellness grant'],
  },
  {
    figure: measure(
      'time since purchase|time since the sale',
      '# days',
      7,
      120,
      '[I bought it|I made the purchase] # ago',
    ),
    outcome: measure('restocking fee|return charge', '#%', 3, 40),
    benefits: ['store credit', 'a free inspection', 'an exchange'],
  },
  {
    figure: measure('order value|order total', '¤', 20, 600, '[my order comes to|my basket total is|I am spending] #'),
    outcome: measure('handling fee|handling charge', '¤', 2, 25),
    benefits: ['express dispatch', 'gift wrapping', 'deferred payment'],
  },
  {
    figure: measure(
      'length of service|tenure',
      '# years',
      4,
      30,
      "[I have worked here for|I've been on the staff for] #",
    ),
    outcome: measure('leave entitlement|holiday allowance', '# days', 18, 40),
    benefits: ['the mentoring scheme', 'a training budget', 'study leave'],
  },
  {
    figure: measure('booking date|reservation date', 'date', 20, 340, '[I booked on|my reservation was made on] #'),
    outcome: measure('deposit|down payment', '¤', 30, 400),
    benefits: ['a room upgrade', 'free breakfast', 'the seasonal rate'],
  },
  {
    figure: measure('application date|submission date', 'date', 20, 340, '[I applied on|I submitted my form on] #'),
    outcome: measure('processing time|turnaround', '# weeks', 2, 16),
    benefits: ['the bursary', 'a fee waiver', 'priority review'],
  },
  {
    figure: measure(
      'commuting distance|distance to work',
      '# km',
      5,
      90,
      '[my commute is|the distance from my home to work is] #',
    ),
    outcome: measure('travel allowance|commuter subsidy', '¤', 20, 250),
    benefits: ['a parking permit', 'the shuttle service', 'the cycle scheme'],
  },
  {
    figure: measure("dog's weight|pet's weight", '# lb', 8, 95, '[my dog weighs|our puppy is] #'),
    outcome: measure('daily dose|dose per day', '# mg', 10, 300),
    benefits: ['the nutrition clinic', 'day boarding', 'the grooming offer'],
  },
  {
    figure: measure('account balance|balance', '¤', 500, 9000, '[my balance is|my account holds] #'),
    outcome: measure('monthly bonus|monthly reward', '# points', 20, 500),
    benefits: ['a free advice session', 'the fee rebate', 'the savings boost'],
  },
];

/** As the rule has it, as a user who meets it has it, and as one who does not. */
const CONDITIONS = [
  ['you are a member', "[I'm a member|I have a membership]", "[I'm not a member|I have no membership]"],
  ['you pay by direct debit', 'I [pay by|use] direct debit', "I [pay in cash only|don't use direct debit]"],
  ['you have a referral', "[I was referred|I've got a referral]", '[nobody referred me|I have no referral]'],
  ['you live in the city', '[I live in|my home is in] the city', '[I live|my home is] outside the city'],
  ['your ID has been verified', 'my ID [is verified|passed verification]', "my ID [is unverified|isn't verified yet]"],
  ['you are registered online', "[I've registered|I signed up] online", "I [haven't|never] registered online"],
];

const GOODS = [
  ['laptops', 'phones', 'cameras', 'headphones', 'tablets', 'printers', 'drones', 'monitors'],
  ['books', 'gift cards', 'toys', 'candles', 'magazines', 'plants', 'posters', 'board games'],
  ['bicycles', 'skis', 'tents', 'kayaks', 'helmets', 'surfboards', 'golf clubs', 'scooters'],
  ['sofas', 'rugs', 'mirrors', 'lamps', 'mattresses', 'curtains', 'desks', 'wardrobes'],
];

const BOUNDS = [
  { side: 1, inclusive: true, amount: '[at least #|# or more|no less than #]', date: '[on or after #|# or later]' },
  { side: 1, inclusive: false, amount: '[more than|over|above] #', date: '[after|later than] #' },
  { side: -1, inclusive: true, amount: '[at most #|# or less|no more than #]', date: '[on or before|no later than] #' },
  { side: -1, inclusive: false, amount: '[less than|under|below] #', date: '[before|earlier than] #' },
];

function exclusions(dice: Dice): Turn {
  const goods = dice.some(dice.pick(GOODS), dice.between(4, 7));
  const split = dice.between(2, goods.length - 2);
  const [inside, outside] = [goods.slice(0, split), goods.slice(split)];
  const offer = `the ${inventedName(dice)} ${dice.say('[discount|voucher|warranty|protection plan|promotion]')}`;
  const source = dice.say(
    `${offer} [covers|applies to] ${listed(inside)}[, but not|. It does not extend to] ${listed(outside, 'or')}.`,
    `${offer} [covers|applies to] [everything|all items] [except|apart from|other than] ${listed(outside)}.`,
    `${listed(outside)} are [excluded from|outside] ${offer}. [Everything else qualifies|All other goods qualify].`,
    `${offer} covers all items, with these [exclusions|exceptions]:\n- ${outside.join('\n- ')}`,
    `${offer}\n${dice.some([`Included: ${inside.join(', ')}`, `Not included: ${outside.join(', ')}`]).join('\n')}`,
  );
  const covered = dice.chance();
  const item = dice.pick(covered ? inside : outside);
  const claim = dice.say(
    `${item} ${polar(covered, 'are', "aren't", 'negation')} covered by ${offer}.`,
    `${item} ${polar(covered, 'are not', 'are', 'negation')} excluded from ${offer}.`,
    `${offer} ${polar(covered, 'applies', 'does not apply', 'negation')} to ${item}.`,
    `you ${polar(covered, 'can', "can't", 'negation')} use ${offer} for ${item}.`,
    `${item} fall ${polar(covered, 'within', 'outside', 'negation')} ${offer}.`,
    `${offer} ${polar(covered, 'includes', 'leaves out', 'negation')} ${item}.`,
  );
  const question = dice.say(
    `does ${offer} [cover|apply to|work for] ${item}?`,
    `are ${item} [included in|eligible for|covered by] ${offer}?`,
  );
  return { question, answer: verdict(dice, covered, claim), needs: [capital(source)] };
}

export function tierCase(dice: Dice): Case {
  const { figure, outcome, benefits } = dice.pick(SCALES);
  const [currency, dated] = [dice.pick(CURRENCIES), figure.unit === 'date'];
  const show = (value: number): string => shown(value, figure.unit, currency);
  const own = (value: number): string => figure.verb.replace('#', () => show(value));
  const bounded = (bound: number, value: number): string =>
    dice.say(at(BOUNDS, bound)[dated ? 'date' : 'amount']).replace('#', () => show(value));
  // Doubled, so that every band is at least two wide.
  const halves = { ...figure, unit: '#', least: figure.least / 2, most: Math.floor(figure.most / 2) };
  const edgesOf = (count: number): number[] =>
    valuesOf(dice, halves, count)
      .map((half) => 2 * half)
      .sort((one, other) => one - other);

  const shift = dice.pick([0, 0, 1]);
  const edges = edgesOf(dice.between(2, 3)).map((edge) => edge + shift);
  const results = valuesOf(dice, outcome, edges.length + 1).map((value) => shown(value, outcome.unit, currency));
  const edgeGoesUp = dice.chance();
  const [low, high] = edgeGoesUp ? [0, 3] : [1, 2];
  const wholeRanges = dice.chance();
  const bands = results.map((result, band): [string, string] => {
    if (band === 0) return [bounded(high, at(edges, 0)), result];
    const [from, to] = [at(edges, band - 1), edges[band]];
    if (to === undefined) return [bounded(low, from), result];
    if (!wholeRanges) return [`${bounded(low, from)} but ${bounded(high, to)}`, result];
    return [edgeGoesUp ? `${show(from)} to ${show(to - 1)}` : `${show(from + 1)} to ${show(to)}`, result];
  });
  const [input, output] = [dice.say(figure.label), dice.say(outcome.label)];
  const table = dice.pick([
    grid(dice, [[input, output], ...bands]),
    [`${capital(output)} by ${input}:`, ...bands.map(([band, result]) => `- ${band}: ${result}`)].join('\n'),
    bands.map(([band, result]) => `If your ${input} is ${band}, the ${output} is ${result}.`).join(' '),
    `The ${output} depends on your ${input}: ${bands.map(([band, result]) => `${result} if it is ${band}`).join('; ')}.`,
  ]);

  const tier = (): Turn => {
    const edge = dice.between(0, edges.length - 1);
    const value = Math.max(2, at(edges, edge) + dice.pick([-3, -1, -1, 0, 0, 1, 1, 3]));
    const band = edges.filter((each) => (edgeGoesUp ? value >= each : value > each)).length;
    const result = variant(at(results, band), at(results, band > edge ? band - 1 : band + 1), 'rule');
    const { label } = outcome;
    return {
      question: dice.say(
        `${own(value)}. [what is|what's|can you tell me] [my|the] ${label}?`,
        `[what|which] ${label} [applies|should I expect] if ${own(value)}?`,
      ),
      answer: [
        dice.say(
          `your ${label} [is|will be|comes to] ${result}.`,
          `[as|since] your ${figure.label} is ${show(value)}, the ${label} is ${result}.`,
          `[in your case|for you], [it's|that means] ${result}.`,
          `you fall in the [band|bracket|tier] where the ${label} is ${result}.`,
          `the ${label} that applies to you is ${result}.`,
          `[expect|you can expect] the ${label} to be ${result}.`,
        ),
      ],
      needs: [table],
    };
  };

  const eligibility = (benefit: string, joint?: string): Turn => {
    const [bound, limit, condition] = [dice.between(0, 3), at(edgesOf(1), 0) + shift, dice.pick(CONDITIONS)];
    const { side, inclusive } = at(BOUNDS, bound);
    const terms = dice.some([`your ${figure.label} is ${bounded(bound, limit)}`, ...(joint ? [at(condition, 0)] : [])]);
    const test = terms.join(` ${joint} `);
    const source = dice.say(
      `you [qualify|are eligible] for ${benefit} if ${test}. [Otherwise you do not|There are no exceptions].`,
      `${benefit} is [available|offered] [if|when] ${test}, and only then.`,
      `${benefit} [applies|is granted] [provided that|as long as] ${test}, and not otherwise.`,
      `who gets ${benefit}? You do, [if|so long as] ${test}. Nobody else does.`,
      `${benefit} is [not available|refused] unless ${test}, in which case it is granted.`,
    );
    const qualifies = dice.chance();
    const mixed = joint === (qualifies ? 'or' : 'and');
    const [within, meets] = mixed ? dice.two([true, false]) : [qualifies, qualifies];
    const gap = within === inclusive ? dice.pick([0, 0, 1, 2, 5]) : dice.pick([1, 1, 2, 5]);
    const value = Math.max(2, limit + (within ? side : -side) * gap);
    const facts = dice.some([own(value), ...(joint ? [at(condition, meets ? 1 : 2)] : [])]).join(' and ');
    const claim = dice.say(
      `you ${polar(qualifies, 'qualify', "don't qualify", 'rule')} for ${benefit}.`,
      `you ${polar(qualifies, 'are', 'are not', 'rule')} [eligible for|entitled to] ${benefit}.`,
      `${benefit} ${polar(qualifies, 'is', "isn't", 'rule')} [available|open] to you.`,
      `[in your case|from what you say], you ${polar(qualifies, 'can', 'cannot', 'rule')} get ${benefit}.`,
      `you ${polar(qualifies, 'meet', 'do not meet', 'rule')} the [terms|criteria] for ${benefit}.`,
      `that ${polar(qualifies, 'makes you eligible for', 'rules you out of', 'rule')} ${benefit}.`,
    );
    const [above, below] = dated
      ? ['after', 'before']
      : dice.pick<[string, string]>([
          ['over', 'under'],
          ['above', 'below'],
        ]);
    const place = polar(value > limit, above, below, 'rule');
    const mark = dated ? 'cut-off' : side > 0 ? '[threshold|minimum]' : '[limit|maximum]';
    const reason = `your ${figure.label} is ${place} the ${mark} for ${benefit}.`;
    const ask = `[do I qualify for|can I get|am I eligible for|am I entitled to] ${benefit}`;
    return {
      question: dice.say(`${facts}. ${ask}?`, `${ask} if ${facts}?`),
      answer: [...verdict(dice, qualifies, claim), ...(!joint && value !== limit && dice.chance() ? [reason] : [])],
      needs: [capital(source)],
    };
  };

  const [plain, joined] = dice.two(benefits);
  const rules = [eligibility(plain), eligibility(joined, dice.pick(['and', 'or'])), exclusions(dice)];
  const turns = [...range(2).map(tier), ...dice.some(rules, dice.between(2, 3))];
  return { sources: padded(dice, [...new Set(turns.flatMap(({ needs }) => needs))]), turns };
}
