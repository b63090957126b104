import * as v from 'valibot';
import { InputError } from '../../core/errors';
import type { Method } from '../../core/ports';
import { readSettings } from '../../import/saved/settings';
import { readSettingsFile } from './data-file';

const Prompts = v.strictObject(
  {
    system: v.optional(v.string('"system" must be text.')),
    pairwise: v.optional(
      v.pipe(
        v.string('"pairwise" must be text.'),
        v.includes('{answer_a}', '"pairwise" lacks {answer_a}.'),
        v.includes('{answer_b}', '"pairwise" lacks {answer_b}.'),
      ),
    ),
  },
  'It must be a JSON object with "system" or "pairwise", and nothing else.',
);

/** Reads the file of --judge-prompts. */
export async function readJudgePrompts(path: string, format: Method['judgeFormat']): Promise<Method['prompts']> {
  if (format !== 'prometheus') throw new InputError('--judge-prompts needs --judge-format prometheus.');
  return readSettingsFile(path, async (file) => v.parse(Prompts, await readSettings(file, 'The file')));
}
