// Writes each family of lessons that is not yet in OUTPUT, as a checker's tokens.
// Usage: tsx training/write-lessons.ts FOLDER_OF_LABELLED_SETS CHECKER OUTPUT [FAMILY...]
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CHECKER_NAMES } from '../src/core/ports';
import { CHECKERS } from '../src/models/catalogue';
import { loadTokenizer } from '../src/models/encoders/tokenizer';
import { encoded } from './lessons/encode';
import { families } from './lessons/families';
import { files, pulled } from './ports';

const [folder, checker, output, ...named] = process.argv.slice(2);
const name = CHECKER_NAMES.find((one) => one === checker);
if (!folder || !name || !output)
  throw new Error('Give the folder of the labelled sets, a checker and a folder to write.');

await pulled(CHECKERS[name]);
const tokenizer = await loadTokenizer(CHECKERS[name].id, files);
mkdirSync(output, { recursive: true });
for (const [family, lessons] of Object.entries(families(folder))) {
  const path = join(output, `${family}.jsonl`);
  if (existsSync(path) || (named.length && !named.includes(family))) continue;
  const lines = lessons().flatMap((lesson) =>
    lesson.replies.length || lesson.queries?.length ? JSON.stringify(encoded(lesson, tokenizer)) : [],
  );
  writeFileSync(path, `${lines.join('\n')}\n`);
  console.log(`${family}: ${lines.length} lessons`);
}
