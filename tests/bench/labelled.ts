import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { best } from '../../src/core/lists';
import { wordShare } from './baselines';
import { groupBy } from './harness';

/** The rows of a labelled set. Rows of one `group` share a source or a question, and stay in one fold. */
export function labelled(folder, name) {
  const lines = readFileSync(join(folder, `${name}.jsonl`), 'utf8')
    .trim()
    .split('\n');
  return lines.map((line) => {
    const row = JSON.parse(line);
    const bySource = /qa|summary|edits/.test(name);
    const group = bySource ? row.id.split('-')[0] : (row.question ?? row.contexts?.[0] ?? row.id);
    return { ...row, reference: row.reference && [row.reference].flat(), extra: {}, group, set: name };
  });
}

/** Two rows for each pair of `part` ("fit" or "held") in a file of pairs: the true claim, then the false one. */
export function contrast(part, name = 'contrast') {
  const rows = [];
  let [inPart, domain] = [false, ''];
  for (const line of readFileSync(new URL(`data/${name}.txt`, import.meta.url), 'utf8').split('\n')) {
    const heading = /^## (\w+): (\w+)/.exec(line);
    if (heading) [inPart, domain] = [heading[1] === part, heading[2]];
    if (!inPart || !/^\w/.test(line)) continue;
    const [kind, source, claim] = line.split(' | ');
    for (const label of [1, 0]) {
      const answer = claim.replace(/\{(.*)\/(.*)\}/, label ? '$1' : '$2');
      const id = `${domain}-${rows.length}`;
      rows.push({ id, contexts: [source], answer, label, kind, extra: {}, group: domain, set: `${name}-${part}` });
    }
  }
  return rows;
}

/**
 * A faithful answer of each source, beside the other source that shares most of its words, as when retrieval fails.
 * The labelled sets have no such rows, and a fit without them takes most claims on trust.
 */
function astray(folder, kind) {
  const faithful = labelled(folder, `faithfulness-${kind}`).filter(({ label }) => label === 1);
  const rows = [...groupBy(faithful, ({ group }) => group).values()].map(([row]) => row);
  return rows.map(({ id, group, question, answer, contexts: own }) => {
    const others = rows.filter(({ contexts }) => contexts.join() !== own.join());
    const { contexts } = best(others, (other) => wordShare(answer, other.contexts.join(' ')));
    return { id, group, question, answer, contexts, label: 0, extra: {}, set: `astray-${kind}` };
  });
}

/** What the English checker is fitted on. */
export const englishRows = (folder) => [
  ...['qa', 'summary', 'edits'].flatMap((kind) => labelled(folder, `faithfulness-${kind}`)),
  ...contrast('fit'),
  ...contrast('fit', 'overreach'),
  ...['qa', 'summary'].flatMap((kind) => astray(folder, kind)),
];
