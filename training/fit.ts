// Fits a checker's entry in src/checking/parameters.json. Usage: npm run fit -- FOLDER_OF_LABELLED_SETS [CHECKER...]
import { readFileSync, writeFileSync } from 'node:fs';
import { CHECKER_NAMES } from '../src/core/ports';
import { quickPorts } from './ports';
import { fitReader, readerExchanges, sighted } from './reader-recipes';
import { calibrationRows, fitClaims, fitMatch, matchRows, withClaims, withMatch } from './recipes';

const PARAMETERS = new URL('../src/checking/parameters.json', import.meta.url);
const [folder, ...named] = process.argv.slice(2);
if (!folder) throw new Error('Give the folder of the labelled sets.');

for (const name of CHECKER_NAMES.filter((one) => !named.length || named.includes(one))) {
  const ports = await quickPorts(name);
  const claims = fitClaims(await withClaims(calibrationRows(folder, name), ports), name);
  const match = fitMatch(await withMatch(matchRows(folder), ports));
  const reader = fitReader(await sighted(readerExchanges('check', name), ports.entailer));
  const others = JSON.parse(readFileSync(PARAMETERS, 'utf8')) as object;
  writeFileSync(PARAMETERS, `${JSON.stringify({ ...others, [name]: { claims, match, reader } }, null, 2)}\n`);
}
