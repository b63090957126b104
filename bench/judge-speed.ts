// Usage: npm run bench -- judge-speed FOLDER_OF_LABELLED_SETS URL_OF_LLAMA_SERVER [ROWS]. $PYTHON needs ragas 0.4.
// Both tools get the real model's own replies, through a relay that adds up the server's timings.
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Agent, fetch } from 'undici';
import { evaluate } from '../src/cli/library';
import { rowOrder } from '../src/evaluation/order';
import { listening, scratch } from '../tests/support/processes';
import { claimsOf } from '../training/claims';
import { labelled } from '../training/labelled';
import { labelledFolder, printHead, printRow } from './harness';
import { peer } from './probes';

const [server, size = 10] = process.argv.slice(3);
const all = labelled(labelledFolder(), 'faithfulness-qa');
const rows = rowOrder(all.length, 1)
  .map((row) => (({ question, answer, contexts }) => ({ question, answer, contexts }))(all[row]))
  .filter(({ answer }) => claimsOf(answer).length)
  .slice(0, Number(size));

/** A CPU can take many minutes over one reply. */
const dispatcher = new Agent({ headersTimeout: 0 });
let spent;
const relay = await listening(
  createServer(async (request, response) => {
    const body = (await text(request)) || undefined;
    const reply = await fetch(new URL(request.url, server), { method: request.method, body, dispatcher });
    const completion = await reply.json();
    const { timings } = completion;
    // Chambers's checks of a judge are made once a run, not once a row, and quote no row.
    const isAboutRow = rows.some(({ question }) => body?.includes(JSON.stringify(question).slice(1, -1).trim()));
    if (timings && (isAboutRow || spent.countsAll)) {
      spent.calls++;
      spent.read += timings.prompt_n;
      spent.written += timings.predicted_n;
      spent.seconds += (timings.prompt_ms + timings.predicted_ms) / 1000;
    }
    response.writeHead(reply.status, { 'content-type': 'application/json' }).end(JSON.stringify(completion));
  }),
);

/** `work` gives the number of rows that got no score. */
async function measured(label, countsAll, work) {
  spent = { calls: 0, read: 0, written: 0, seconds: 0, countsAll };
  const failed = await work();
  const { calls, read, written, seconds } = spent;
  printRow(label, ...[calls, read, written, seconds].map((total) => (total / rows.length).toFixed(1)), failed);
  return seconds;
}

const [path, url] = [scratch(), `${relay.url}/v1`];
printHead('For each row', 'Calls', 'Tokens read, past the cache', 'Tokens written', 'Seconds on the server', 'Failed');
const ours = await measured('Chambers: sentence_faithfulness', false, async () => {
  const server = { url, concurrency: 1, timeout: 3600 };
  const { summary } = await evaluate(rows, { metrics: ['sentence_faithfulness'], mode: 'judge', server, cache: false });
  return summary.sentence_faithfulness.failed;
});
const theirs = await measured('Ragas: faithfulness', true, async () =>
  Number(await peer('ragas_scores.py', url, path('rows.json', JSON.stringify(rows)))),
);
console.log(`\nChambers is ${(theirs / ours).toFixed(1)} times as fast.`);
path.remove();
await relay.stop();
