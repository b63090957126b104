import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as wait } from 'node:timers/promises';
import { byQuotation, tagged } from './fakes';
import { listening } from './processes';

function labelFor(prompt) {
  if (prompt.includes('Reply Yes')) return /three hours|their dogs/.test(prompt) ? 'No' : 'Yes';
  if (prompt.includes('Grade (1-5)')) return '4';
  return prompt.includes('Judge a statement') ? byQuotation(prompt) : 'A';
}

function textFor(prompt) {
  if (prompt.includes('Write two lines'))
    return `What follows “${tagged('source', prompt)[0].slice(0, 12)}”?\n${tagged('source', prompt)[0].split('\n')[0]}`;
  if (prompt.includes('three different')) return 'What is it?\nWhen is it?\nWhere is it?';
  return tagged('statement', prompt)[0] ?? tagged('source', prompt)[0] ?? 'It meets the criterion.';
}

/** The body of a one-token reply with these odds. */
export function topTokens(odds) {
  const top_logprobs = Object.entries(odds).map(([token, probability]) => ({ token, logprob: Math.log(probability) }));
  return JSON.stringify({
    choices: [{ message: { content: top_logprobs[0].token }, logprobs: { content: [{ top_logprobs }] } }],
  });
}

/**
 * An OpenAI-compatible server that judges by quotation. `fault` sees each request first, and returns true
 * if it has dealt with it.
 */
export async function mockJudge({
  latency = 0,
  probabilities = true,
  keeps = true,
  fault = () => false,
  port = 0,
  countTokens = undefined,
} = {}) {
  const seen = { requests: [], count: 0, inFlight: 0, mostInFlight: 0 };
  const server = createServer(async (request, response) => {
    const send = (body) => response.end(JSON.stringify(body));
    if (request.method === 'GET') return send({ data: [{ id: 'mock' }] });
    const body = await json(request);
    const prompt = body.messages.at(-1).content;
    seen.count++;
    if (keeps) seen.requests.push({ ...body, prompt, key: request.headers.authorization });
    if (await fault({ prompt, body, response })) return;
    seen.mostInFlight = Math.max(seen.mostInFlight, ++seen.inFlight);
    if (latency) await wait(latency);
    seen.inFlight--;
    const label = labelFor(prompt);
    const content = body.response_format ? JSON.stringify({ label }) : body.logprobs ? label : textFor(prompt);
    const top = [
      { token: label, logprob: Math.log(0.9) },
      { token: label === 'C' ? ' A' : ' C', logprob: Math.log(0.1) },
    ];
    send({
      usage: countTokens && { prompt_tokens: countTokens(prompt) },
      choices: [
        {
          finish_reason: 'stop',
          message: { content },
          logprobs: probabilities && body.logprobs ? { content: [{ top_logprobs: top }] } : null,
        },
      ],
    });
  });
  return Object.assign(seen, await listening(server, port));
}
