import { LIMITS, TOO_DEEP } from '../limits';

export class LiteralError extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

/** Stands where NumPy left items out of a long array. */
export const DROPPED = Symbol('dropped');

const CONSTANTS = new Map<string, unknown>(
  Object.entries({
    None: null,
    null: null,
    nan: null,
    NaN: null,
    inf: null,
    Infinity: null,
    True: true,
    true: true,
    False: false,
    false: false,
  }),
);
const ESCAPES: Record<string, string> = {
  n: '\n',
  t: '\t',
  r: '\r',
  b: '\b',
  f: '\f',
  '\\': '\\',
  "'": "'",
  '"': '"',
  '/': '/',
  '\n': '',
};
const ESCAPE = /\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|U(000[\da-fA-F]{5}|0010[\da-fA-F]{4})|([^]))/g;
const CLOSERS: Record<string, string> = { '[': ']', '(': ')' };

function unescaped(body: string): string {
  if (!body.includes('\\')) return body;
  return body.replace(ESCAPE, (whole, x?: string, u?: string, wide?: string, letter?: string) =>
    letter === undefined ? String.fromCodePoint(parseInt(x ?? u ?? wide ?? '', 16)) : (ESCAPES[letter] ?? whole),
  );
}

class Reader {
  at = 0;

  constructor(readonly text: string) {}

  fail(expected: string): never {
    const found = this.text[this.at];
    throw new LiteralError(
      found === undefined
        ? 'ends too soon, so it may have been cut off'
        : `has ${JSON.stringify(found)} where ${expected} should be`,
      this.at,
    );
  }

  /** Takes what a sticky pattern matches here. */
  take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }

  next(): string {
    let mark = this.text.charAt(this.at);
    while (mark && !mark.trim()) mark = this.text.charAt(++this.at);
    return mark;
  }

  skip(mark: string): boolean {
    return this.next() === mark && ++this.at > 0;
  }

  string(quote: string): string {
    const start = ++this.at;
    for (let end = this.text.indexOf(quote, start); end >= 0; end = this.text.indexOf(quote, end + 1)) {
      let slashes = 0;
      while (this.text[end - 1 - slashes] === '\\') slashes++;
      if (slashes % 2) continue;
      this.at = end + 1;
      return unescaped(this.text.slice(start, end));
    }
    this.at = this.text.length;
    return this.fail(quote);
  }

  /** NumPy writes no commas. */
  list(closer: string, depth: number): unknown[] {
    const items: unknown[] = [];
    for (this.at++; !this.skip(closer); this.skip(','))
      items.push(this.next() === '.' && this.take(/\.\.\./y) ? DROPPED : this.value(depth));
    return items;
  }

  dictionary(depth: number): Record<string, unknown> {
    const entries: [string, unknown][] = [];
    for (this.at++; !this.skip('}');) {
      const key = this.value(depth);
      if (typeof key === 'object' || !this.skip(':')) this.fail('a colon');
      entries.push([String(key as string), this.value(depth)]);
      if (!this.skip(',') && this.next() !== '}') this.fail('a comma');
    }
    return Object.fromEntries(entries);
  }

  /** `np.str_('a')` and `array([...], dtype=object)` stand for their first argument; `Document(text='a')` for its named ones. */
  call(depth: number): unknown {
    const [plain, named]: [unknown[], [string, unknown][]] = [[], []];
    while (!this.skip(')')) {
      const name = this.take(/\w{1,40}=/y)?.slice(0, -1);
      if (name === 'dtype' && this.take(/\w+/y)) continue;
      if (name) named.push([name, this.value(depth)]);
      else plain.push(this.value(depth));
      this.skip(',');
    }
    return plain.length ? plain[0] : Object.fromEntries(named);
  }

  value(depth: number): unknown {
    const first = this.next();
    if (depth > LIMITS.depth) throw new LiteralError(TOO_DEEP, this.at);
    if (first === '"' || first === "'") return this.string(first);
    if (first === '{') return this.dictionary(depth + 1);
    if (CLOSERS[first]) return this.list(CLOSERS[first], depth + 1);
    if (this.take(/(?:np\.\w{1,12}|array|Document)\(/y)) return this.call(depth + 1);
    const number = this.take(/-?\d+(?:\.\d*)?(?:[eE][-+]?\d+)?/y);
    if (number) return /^-?\d+$/.test(number) && !Number.isSafeInteger(Number(number)) ? number : Number(number);
    const word = this.take(/-?(?:None|null|nan|NaN|inf|Infinity|[Tt]rue|[Ff]alse)\b/y);
    return word ? CONSTANTS.get(word.replace('-', '')) : this.fail('a value');
  }
}

/** Whether `JSON.parse` may have rounded an integer. What lies deeper than the limit is refused later. */
function hasLongInteger(value: unknown, depth = 0): boolean {
  if (typeof value === 'number') return Math.abs(value) > Number.MAX_SAFE_INTEGER;
  if (typeof value !== 'object' || value === null || depth > LIMITS.depth) return false;
  for (const inner of Array.isArray(value) ? value : Object.values(value))
    if (hasLongInteger(inner, depth + 1)) return true;
  return false;
}

/**
 * Reads JSON, or a value as Python prints it. Nothing is evaluated. An integer beyond 2^53 is given as its digits.
 * Throws only `LiteralError`.
 */
export function parseLiteral(text: string): unknown {
  try {
    if (!text.startsWith("['")) {
      const parsed: unknown = JSON.parse(text);
      if (!hasLongInteger(parsed)) return parsed;
    }
  } catch {
    // The reader below takes more, and can say where a fault is.
  }
  const reader = new Reader(text);
  const value = reader.value(0);
  return reader.next() ? reader.fail('the end') : value;
}

/** The values of a text that has several, one after another, each with its offset. */
export function* literalsIn(text: string): Generator<{ value: unknown; offset: number }> {
  const reader = new Reader(text);
  while (reader.next()) yield { offset: reader.at, value: reader.value(0) };
}
