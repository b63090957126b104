import { dereference, format, validate, type Schema } from '@cfworker/json-schema';
import { InputError, messageOf } from '../../core/errors';
import { isObject } from '../conversation/calls';
import { compiled, matchesOf } from './patterns';

const TYPES = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'];
/** These hold data, and no schema. */
const VALUES = ['const', 'enum', 'default', 'examples'];
/** These hold schemas under names of the user's own. */
const NAMED = ['properties', '$defs', 'definitions', 'dependentSchemas'];

// The validator's own test for this format can take exponential time.
format.url = (text) => URL.canParse(text);

/** The validator would run patterns on the language's own engine, so each becomes a format that RE2 tests. */
function withSafePatterns(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(withSafePatterns);
  if (!isObject(schema)) return schema;
  if (schema.patternProperties) throw new InputError('its schema has "patternProperties", which is not supported.');
  const unknown = [schema.type ?? []].flat().find((type) => !TYPES.includes(type as string));
  if (unknown !== undefined)
    throw new InputError(`its schema has the type ${JSON.stringify(unknown)}. The types are: ${TYPES.join(', ')}.`);
  const { pattern, ...rest } = schema;
  const inner = (value: unknown): unknown =>
    isObject(value)
      ? Object.fromEntries(Object.entries(value).map(([name, one]) => [name, withSafePatterns(one)]))
      : value;
  const safe = Object.fromEntries(
    Object.entries(rest).map(([key, value]) => [
      key,
      VALUES.includes(key) ? value : NAMED.includes(key) ? inner(value) : withSafePatterns(value),
    ]),
  );
  if (typeof pattern !== 'string') return safe;
  compiled(pattern);
  format[`/${pattern}/`] = (text) => matchesOf(pattern, text).length > 0;
  return { ...safe, allOf: [safe.allOf ?? [], { format: `/${pattern}/` }].flat() };
}

/** Gives the function that says what is wrong with a text, if anything is. */
export function jsonCheck(schema: true | object): (text: string) => string | undefined {
  const safe = withSafePatterns(schema) as Schema;
  const lookup = dereference(safe);
  const lost = Object.values(lookup).find(
    (one) => isObject(one) && one.__absolute_ref__ && !(one.__absolute_ref__ in lookup),
  );
  if (lost) throw new InputError(`its schema refers to ${(lost as Schema).$ref}, which is not in it.`);
  return (text) => {
    let value: unknown;
    try {
      value = JSON.parse(text);
    } catch (error) {
      return `It is not valid JSON: ${messageOf(error)}`;
    }
    const fault = validate(value, safe, '2020-12', lookup).errors.at(-1);
    return fault && `It does not fit the schema, at ${fault.instanceLocation}: ${fault.error}`;
  };
}
