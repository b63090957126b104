// Regenerates src/checking/parameters.json. Usage: npm run fit -- FOLDER_OF_LABELLED_SETS
import { writeFileSync } from 'node:fs';
import { benchModels, labelledFolder } from './harness';
import { contrast, englishRows, labelled } from './labelled';
import { fitEnglish, fitForeign, fitMatch, withClaims, withMatch } from './recipes';

const folder = labelledFolder();
const models = await benchModels();
const sets = (...names) => names.flatMap((name) => labelled(folder, name));

const parameters = {
  english: fitEnglish(await withClaims(englishRows(folder), models)),
  // The Chinese set's licence is non-commercial, so nothing that ships is fitted on it.
  foreign: fitForeign(await withClaims(sets('faithfulness-ko'), models)),
  match: fitMatch(await withMatch([...sets('correctness-short', 'correctness-long'), ...contrast('fit')], models)),
};
writeFileSync(
  new URL('../../src/checking/parameters.json', import.meta.url),
  `${JSON.stringify(parameters, null, 2)}\n`,
);
