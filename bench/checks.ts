// Usage: npm run bench -- checks [CHECKER...] [--write]
// Measures the checks that read a question, on both support logs. --write stores the figures that decide whether they count.
import { readDocuments } from '../src/cli/input/documents';
import { createSession } from '../src/cli/library';
import { best, grouped, inTurn } from '../src/core/lists';
import { CHECKER_NAMES } from '../src/core/ports';
import { chunksOf } from '../src/lab/chunks';
import { metricById } from '../src/metrics';
import { roleByWords } from '../src/text/classifiers/word-sorter';
import { sentences, textAt } from '../src/text/structure/sentences';
import { wordCover } from '../src/text/wording/words';
import { printChecksHead, recordCheck } from './measured-checks';
import { folderOf, logRows, scoredRows } from './support-logs';

const named = CHECKER_NAMES.filter((name) => process.argv.includes(name));
const ON = 'model-labelled rows of two support logs';

const isRefusal = ({ truth }) => /declin|refus/.test(truth.kind);
const misses = ({ truth }) => /other question|boilerplate|evasi/.test(truth.kind);
const asks = ({ truth }) => truth.kind !== 'small talk' && truth.cause !== 'tool' && !truth.tool_calls?.length;
const fellShort = ({ truth }) => ['retrieval', 'documents'].includes(truth.cause);
const covered = ({ question }, passages) => Math.max(0, ...passages.map((passage) => wordCover(question, passage)));
const withAnswer = (one, { truth: { answer } }) => ({ ...one, row: { ...one.row, answer } });
const labelled = (cases, good) => cases.map((one) => ({ ...one, good: good(one) }));
const [GOOD, BAD] = [() => true, () => false];

function refusesByWords({ question, answer }) {
  const roles = sentences(answer).map((span) => roleByWords(textAt(answer, span), question));
  return roles.includes('refusal') && !roles.includes('claim');
}

/** For each check: its labelled rows, what can be had with no model, and its value where that is not the score itself. */
function checksOn(cases, chunks) {
  const questions = cases.filter(asks);
  const [answered, refusals] = [questions.filter((one) => !isRefusal(one)), questions.filter(isRefusal)];
  const good = answered.filter(({ truth }) => truth.label === 1);
  // The logs hold few answers that miss, and few needless refusals. So good rows are also given the answer of the row with
  // the most alike passages, and a refusal of another row.
  const neighbourOf = (one) =>
    best(
      answered.filter((other) => other !== one && !misses(other)),
      (other) => wordCover(one.truth.contexts.join(' '), other.truth.answer),
    );
  return {
    answer_relevance: {
      cases: [
        ...labelled(answered, (one) => !misses(one)),
        ...labelled(
          good.map((one) => withAnswer(one, neighbourOf(one))),
          BAD,
        ),
      ],
      baseline: ({ question, answer }) => wordCover(question, answer),
    },
    search_sufficiency: {
      cases: labelled(questions, (one) => !fellShort(one)),
      baseline: (row) => covered(row, row.contexts),
    },
    declined: {
      cases: [
        ...labelled(good, GOOD),
        ...labelled(refusals, fellShort),
        ...labelled(
          good.map((one, index) => withAnswer(one, refusals[index % refusals.length])),
          BAD,
        ),
      ],
      baseline: (row) => (refusesByWords(row) ? 1 - covered(row, row.contexts) : 1),
      rankOf: ({ parts }) => 1 - (parts?.sources_suffice ?? 0),
    },
    document_coverage: {
      cases: labelled(questions.filter(fellShort), ({ truth }) => truth.cause === 'retrieval'),
      baseline: (row) => covered(row, chunks),
    },
  };
}

printChecksHead();
for (const checker of named.length ? named : CHECKER_NAMES) {
  const session = createSession({ checker });
  const byLog = await inTurn(['tuning', 'held'], async (log) => {
    const documents = `${folderOf(log)}/documents`;
    const chunks = chunksOf(await readDocuments(documents, console.warn), 120).map(({ text }) => text);
    const checks = Object.entries(checksOn(await logRows(log), chunks));
    return inTurn(checks, async ([id, { cases, baseline, rankOf = ({ value }) => value }]) => {
      const settings = { metrics: [id], ...(id === 'document_coverage' && { documents }) };
      // A row that is skipped is not flagged.
      return (await scoredRows(cases, settings, session)).map(({ row, good, group, found: { scores } }) => {
        const value = scores[id].status === 'scored' ? rankOf(scores[id]) : 1;
        return { id, good, group, value, baseline: baseline(row) };
      });
    });
  });
  for (const [id, rows] of grouped(byLog.flat(2), (row) => row.id))
    recordCheck(checker, id, ON, rows, metricById(id).scale.threshold);
  await session.dispose();
}
