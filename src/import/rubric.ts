import { InputError } from '../core/errors';
import { parseRubric, type Rubric } from '../core/rubric';
import { LiteralError, parseLiteral } from './literal';
import { lineAt } from './table';

export async function readRubric(file: Blob): Promise<Rubric> {
  if (file.size > 1e6) throw new InputError('A rubric file can have 1 MB at most.');
  const text = await file.text();
  try {
    return parseRubric(parseLiteral(text));
  } catch (error) {
    if (!(error instanceof LiteralError)) throw error;
    throw new InputError(`The rubric is not valid JSON: at line ${lineAt(text, error.offset)} it ${error.message}.`);
  }
}
