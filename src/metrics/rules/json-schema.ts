import { Validator, type Schema } from 'jsonschema';
import { InputError, messageOf } from '../../core/errors';
import { isObject } from '../conversation/calls';
import { compiled, matchesOf } from './patterns';

const TYPES = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'];
/** These hold data, and no schema. */
const VALUES = ['const', 'enum', 'default', 'examples'];
/** These hold schemas under names of the user's own. */
const NAMED = ['properties', '$defs', 'definitions', 'dependencies'];
/** Any other would be passed over in silence, or, like `patternProperties`, run patterns outside RE2. */
const KEYWORDS =
  `type required items additionalItems additionalProperties propertyNames contains minItems maxItems uniqueItems
  minProperties maxProperties minLength maxLength pattern format minimum maximum exclusiveMinimum exclusiveMaximum multipleOf
  allOf anyOf oneOf not if then else title description deprecated readOnly writeOnly $ref $schema $id $comment`.split(
    /\s+/,
  );

const validator = new Validator();
validator.attributes.pattern = (value: unknown, { pattern }: Schema): string =>
  typeof value !== 'string' || matchesOf(String(pattern), value).length ? '' : `does not match /${String(pattern)}/`;

const isInside = (root: unknown, reference: string): boolean =>
  /^#(?:\/|$)/.test(reference) &&
  reference
    .split('/')
    .slice(1)
    .reduce((part, key) => (isObject(part) ? part[key] : undefined), root) !== undefined;

/** Refuses a schema that could not be applied as it is written. */
export function checkSchema(schema: unknown, root = schema): void {
  if (!isObject(schema)) return;
  if (Array.isArray(schema)) return schema.forEach((one) => checkSchema(one, root));
  const unsupported = Object.keys(schema).find((key) => ![...KEYWORDS, ...VALUES, ...NAMED].includes(key));
  if (unsupported) throw new InputError(`its schema has "${unsupported}", which is misspelt or not supported.`);
  const { type = [], $ref, pattern } = schema;
  const unknown = [type].flat().find((one) => !TYPES.includes(one as string));
  if (unknown !== undefined)
    throw new InputError(`its schema has the type ${JSON.stringify(unknown)}. The types are: ${TYPES.join(', ')}.`);
  if (typeof $ref === 'string' && !isInside(root, $ref))
    throw new InputError(`its schema refers to ${$ref}, which is not in it.`);
  if (typeof pattern === 'string') compiled(pattern);
  for (const [key, value] of Object.entries(schema)) {
    const inner = VALUES.includes(key) ? [] : NAMED.includes(key) && isObject(value) ? Object.values(value) : [value];
    for (const one of inner) checkSchema(one, root);
  }
}

/** What is wrong with a text as JSON, if anything is. */
export function jsonFault(schema: true | object, text: string): string | undefined {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    // The parser's own message quotes a cut piece of the text, which masking could not recognise.
    const [, offset] = / at position (\d+)(?: \(line \d+ column \d+\))?$/.exec(messageOf(error)) ?? [];
    return `It is not valid JSON${offset ? `, at character ${Number(offset) + 1}` : ''}.`;
  }
  const [fault] = schema === true ? [] : validator.validate(value, schema, { skipAttributes: ['format'] }).errors;
  return fault && `It does not fit the schema: ${fault.property.replace(/^instance\.?/, '') || 'it'} ${fault.message}.`;
}
