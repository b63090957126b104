// Prints the standard checker's reading of each sentence of a page, from the 32-bit graph on the CPU. Usage: PAGE.json
import { readFileSync } from 'node:fs';
import { wideModels } from './models';

const { model } = await wideModels('standard').entailer();
const [readings] = await model.read([JSON.parse(readFileSync(process.argv[2], 'utf8'))]);
for (const reading of readings) console.log(JSON.stringify(reading));
