import { readFileSync } from 'node:fs';
import { join } from 'node:path';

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

/** Two rows for each contrast pair of `part` ("fit" or "held"): the true claim, then the false one. */
export function contrast(part) {
  const rows = [];
  let [inPart, domain] = [false, ''];
  for (const line of readFileSync(new URL('data/contrast.txt', import.meta.url), 'utf8').split('\n')) {
    const heading = /^## (\w+): (\w+)/.exec(line);
    if (heading) [inPart, domain] = [heading[1] === part, heading[2]];
    if (!inPart || !/^\w/.test(line)) continue;
    const [kind, source, claim] = line.split(' | ');
    for (const label of [1, 0]) {
      const answer = claim.replace(/\{(.*)\/(.*)\}/, label ? '$1' : '$2');
      const id = `${domain}-${rows.length}`;
      rows.push({ id, contexts: [source], answer, label, kind, extra: {}, group: domain, set: `contrast-${part}` });
    }
  }
  return rows;
}
