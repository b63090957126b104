// Usage: npm run bench -- judge-speed FOLDER_OF_LABELLED_SETS. It needs llama-server, and $PYTHON needs ragas 0.4.
// A small test model cannot follow Ragas's format. So a relay scripts a brief, well-formed reply for both tools, and
// has the server read the real prompt and write as many tokens as that reply has. Both get the server's prefix cache.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { evaluate } from '../src/cli/library';
import { rowOrder } from '../src/evaluation/order';
import { claimsOf } from '../training/example';
import { tagged } from '../tests/support/fakes';
import { llamaServer } from '../tests/support/llama-server';
import { listening, scratch } from '../tests/support/processes';
import { labelledFolder, printHead, printRow } from './harness';
import { labelled } from '../training/labelled';
import { peer } from './probes';

const ROWS = 10;
const REASON = 'The context states this directly.';
const all = labelled(labelledFolder(), 'faithfulness-qa');
const rows = rowOrder(all.length, 1)
  .map((row) => all[row])
  .filter(({ answer }) => claimsOf(answer).length)
  .slice(0, ROWS);
const llama = await llamaServer();
const post = async (path, body) =>
  (await fetch(new URL(path, llama.url), { method: 'POST', body: JSON.stringify(body) })).json();

/** Each tool gets one claim a sentence, and questions as long as the real one. */
function scripted(prompt) {
  const input = JSON.parse(/\ninput: (\{(?:(?!\ninput: )[^])*\})\s*Output: $/.exec(prompt)?.[1] ?? 'null');
  const { question } =
    rows.find(({ answer }) => answer === (input?.response ?? tagged('answer', prompt)[0])) ?? rows[0];
  if (!input)
    return prompt.includes('three different')
      ? Array(3).fill(question).join('\n')
      : (tagged('statement', prompt)[0] ?? 'Yes');
  if (input.statements)
    return JSON.stringify({
      statements: input.statements.map((statement) => ({ statement, reason: REASON, verdict: 1 })),
    });
  if (input.context) return JSON.stringify({ reason: REASON, verdict: 1 });
  return JSON.stringify(
    input.response ? { question, noncommittal: 0 } : { statements: claimsOf(input.answer).map(({ text }) => text) },
  );
}

let spent;
const relay = await listening(
  createServer(async (request, response) => {
    const send = (body) => response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    if (request.method === 'GET') return send({ data: [{ id: 'judge' }] });
    const { messages, input, logprobs } = await json(request);
    if (input) return send({ data: [input].flat().map((_, index) => ({ index, embedding: [1, 0] })) });
    const prompt = messages.at(-1).content;
    const content = logprobs ? 'A' : scripted(prompt);
    const max_tokens = logprobs ? 1 : (await post('/tokenize', { content })).tokens.length + 1;
    const { timings } = await post('/v1/chat/completions', { messages, max_tokens, ignore_eos: true });
    // Chambers's checks after connecting are made once a run, not once a row.
    if (!/^Reply Yes|ferry to Orsay/.test(prompt)) {
      spent.calls++;
      spent.read += timings.prompt_n;
      spent.written += timings.predicted_n;
      spent.seconds += (timings.prompt_ms + timings.predicted_ms) / 1000;
    }
    const top_logprobs = ['A', 'Yes'].map((token) => ({ token, logprob: -1 }));
    send({
      choices: [
        {
          index: 0,
          finish_reason: 'stop',
          message: { role: 'assistant', content },
          logprobs: logprobs && { content: [{ top_logprobs }] },
        },
      ],
    });
  }),
);

async function measured(label, work) {
  spent = { calls: 0, read: 0, written: 0, seconds: 0 };
  await work();
  printRow(label, ...Object.values(spent).map((total) => (total / ROWS).toFixed(total < 30 * ROWS ? 1 : 0)));
  return spent.seconds;
}

const path = scratch();
const url = `${relay.url}/v1`;
const ratios = [];
printHead('For each row', 'Calls', 'Tokens read, past the cache', 'Tokens written', 'Seconds on the server');
for (const metrics of [['sentence_faithfulness'], ['faithfulness', 'answer_relevance', 'context_precision']]) {
  const theirs = await measured(`Ragas: ${metrics.length > 1 ? 'the three' : 'faithfulness'}`, () =>
    peer('ragas_scores.py', url, path('rows.json', JSON.stringify(rows)), String(metrics.length)),
  );
  const ours = await measured(`Chambers: ${metrics.join(', ')}`, async () => {
    const { summary } = await evaluate(rows, { metrics, mode: 'judge', server: { url, concurrency: 1 }, cache: false });
    if (Object.values(summary).some(({ failed }) => failed)) throw new Error('Some cells failed.');
  });
  ratios.push((theirs / ours).toFixed(1));
}
console.log(`\nChambers is ${ratios.join(' and ')} times as fast.`);
path.remove();
await llama.stop();
