import { count, plural } from '../../analysis/wording';
import { askingFault, type Answered } from '../../core/assistant';
import { InputError } from '../../core/errors';
import { MOST_TRIES } from '../../core/repeats';
import { extraColumns, type Sample } from '../../core/sample';
import { askAll, questionsOf } from '../../evaluation/ask-assistant';
import { flatRow } from '../../export/tables';
import { readJsonLines } from '../../import/files/json';
import { decoded } from '../../import/files/read-table';
import { Recall } from '../../import/logs/recall';
import { printableJson } from '../../text/safety/control-characters';
import { oneLine } from '../../text/safety/outgoing';
import { namesIn } from '../assistant/api';
import { AssistantClient } from '../assistant/client';
import { assistantSettings, shownAddress } from '../assistant/settings';
import { onInterruption } from '../interruption';
import { checkDestinations } from '../output/destinations';
import { parseFlags, wholeNumber, type Flags } from './flags';
import { openFile, readInput, type Input } from '../input/data-file';
import { printLine, rowProgress, say } from '../output/terminal';

const ALWAYS_KNOWN = ['question', 'messages', 'history', 'id', 'conversation', 'contexts'];

const keyOf = ({ id, question }: Partial<Sample>): string => JSON.stringify([id, question]);

/** The answers in an earlier output. A line that was cut off, and a failed row, are asked again. */
async function answersIn(path: string): Promise<Map<string, Answered>> {
  const { rows } = readJsonLines(decoded(await (await openFile(path)).arrayBuffer()));
  return new Map(
    rows.flatMap(({ cells }) => {
      const { answer, contexts, tool_calls, latency } = cells as Partial<Sample> & { latency?: number };
      return answer && latency !== undefined ? [[keyOf(cells), { answer, contexts, tool_calls, latency }]] : [];
    }),
  );
}

/** Gives each row of the file to `take` with its new answer, until that says no. */
export async function askFile(
  flags: Flags<'ask'>,
  positionals: string[],
  take: (sample: Sample) => Promise<boolean> | boolean,
): Promise<{ input: Input; failed: number; isStopped: boolean }> {
  const settings = await assistantSettings(flags);
  if (!settings) throw new InputError('Give the assistant’s address, as --assistant-url http://127.0.0.1:8000/v1.');
  const tries = wholeNumber('repeat', flags.repeat, 1, MOST_TRIES) ?? 1;
  checkDestinations([], [...positionals, flags.resume ?? []].flat());
  const input = await readInput(positionals, flags, { needsAnswers: false });
  const samples = questionsOf(input.samples, tries);
  if (!samples.some(({ question }) => question))
    throw new InputError('No column holds questions. Name it with --map question=COLUMN.');
  const known = [...ALWAYS_KNOWN, ...extraColumns(samples)];
  const unknown = settings.api && namesIn(settings.api).find((name) => !known.includes(name));
  if (unknown) throw new InputError(`The body names {{${unknown}}}. It can name: ${known.join(', ')}.`);
  if (samples.some(({ answer }) => answer))
    say(
      `The answers under "${input.mapping.answer?.[0]}" are replaced. If they are the right ones, keep them by --map "reference=${input.mapping.answer?.[0]}".`,
    );

  const earlier = flags.resume ? await answersIn(flags.resume) : undefined;
  const [client, stopping, show] = [new AssistantClient(settings), new AbortController(), rowProgress(samples.length)];
  const faults: string[] = [];
  let done = 0;
  const stopListening = onInterruption(() => stopping.abort());
  say(
    `Asking ${shownAddress(settings)} ${plural(samples.length / tries, 'question')}${tries > 1 ? `, ${tries} times each` : ''}.`,
  );
  const rows = askAll(samples, {
    assistant: (asked) => client.ask(asked, stopping.signal),
    concurrency: settings.concurrency,
    newRecollection: () => new Recall(),
    kept: (sample) => earlier?.get(keyOf(sample)),
  });
  // After an interruption the rest fail at once, and the answers that had come are still printed.
  for await (const sample of rows) {
    if (!(await take(sample))) return (stopping.abort(), { input, failed: 0, isStopped: true });
    const fault = askingFault(sample);
    if (fault) faults.push(oneLine(`Row ${sample.id}: ${fault}`));
    show(++done);
  }
  for (const fault of stopping.signal.aborted ? [] : faults.slice(0, 5)) say(fault);
  say(
    `${count(done - faults.length)} of ${tries > 1 ? plural(done, 'try', 'tries') : plural(done, 'question')} got an answer.`,
  );
  stopListening();
  return { input, failed: faults.length, isStopped: stopping.signal.aborted };
}

export async function askCommand(args: string[]): Promise<number> {
  const { values: flags, positionals } = parseFlags('ask', args);
  const { failed } = await askFile(flags, positionals, (sample) => printLine(printableJson(flatRow(sample))));
  if (failed) say('To ask only the rest, give this output to --resume, and send the new one to another file.');
  return failed ? 3 : 0;
}
