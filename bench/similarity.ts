// Usage: npm run bench -- similarity FOLDER_OF_LABELLED_SETS
import { inTurn } from '../src/core/lists';
import { similarities } from '../src/metrics/shared/similarity';
import { EMBEDDER, MULTILINGUAL_EMBEDDER } from '../src/models/catalogue';
import { spearman } from '../src/stats/agreement';
import { labelled } from '../training/labelled';
import { quickPorts } from '../training/ports';
import { valued, wordShare } from './baselines';
import { labelledFolder, printHead, printRow, withInterval } from './harness';

const correlation = (rows) =>
  spearman(
    rows.map(({ value }) => value),
    rows.map(({ label }) => label),
  );
const overlap = ({ answer, reference: [text] }) => wordShare(answer, text) + wordShare(text, answer);

printHead('`semantic_similarity`', 'Embedder', 'Spearman', 'With no model');
for (const [set, entry] of [
  ['similarity-en', EMBEDDER],
  ['similarity-zh', MULTILINGUAL_EMBEDDER],
  ['similarity-ko', MULTILINGUAL_EMBEDDER],
]) {
  const { embedder } = await quickPorts('fast', entry);
  const rows = await inTurn(labelled(labelledFolder(), set), async (row) => ({
    ...row,
    value: (await similarities(embedder, row.answer, row.reference))[0],
  }));
  printRow(set, entry.id, withInterval(rows, correlation), withInterval(valued(rows, overlap), correlation));
}
