// Usage: npm run bench -- reader FOLDER_OF_LABELLED_SETS [CHECKER...]
// Measures the reader of questions, on rows that nothing was trained or fitted on.
import { predict } from '../src/checking/logistic';
import fitted from '../src/checking/parameters.json';
import { grouped, inTurn } from '../src/core/lists';
import { CHECKER_NAMES } from '../src/core/ports';
import { auroc, errorRates } from '../src/stats/agreement';
import { more, sampled } from '../training/labelled';
import { quickPorts } from '../training/ports';
import { readerExchanges, sighted } from '../training/reader-recipes';
import { valued, wordShare } from './baselines';
import { labelledFolder, printHead, printRow, withInterval } from './harness';

const PUBLIC_ROWS = 150;
const named = CHECKER_NAMES.filter((name) => process.argv.includes(name));

const publicRows = (set, { reader }) =>
  inTurn(sampled(more(labelledFolder(), set, 'dev'), PUBLIC_ROWS), async ({ question, contexts, label, group }) => {
    const { passages } = await reader.search({ question }, contexts);
    return { set, group, good: label === 1, texts: [question, contexts[0]], value: passages[0].helps };
  });

for (const name of named.length ? named : CHECKER_NAMES) {
  const ports = await quickPorts(name);
  const held = await sighted(readerExchanges('held', name), ports.entailer);
  const rows = [
    ...valued(held, ({ set, parts }) => predict(fitted[name].reader[set], parts[0].signals)),
    ...(name === 'multilingual' ? [] : await inTurn(['clapnq', 'feedbackqa'], (set) => publicRows(set, ports))).flat(),
  ];
  printHead(`Reader, ${name}`, 'Rows', 'AUROC', 'Good flagged', 'Bad missed', 'AUROC with no model');
  for (const [set, some] of grouped(rows, (row) => row.set)) {
    const rates = Object.values(errorRates(some)).map((rate) => rate.toFixed(2));
    const overlap = valued(some, ({ texts }) => wordShare(...texts) || 0);
    printRow(set, some.length, withInterval(some, auroc), ...rates, auroc(overlap).toFixed(2));
  }
}
