import { fstatSync, writeFileSync } from 'node:fs';
import { count, duration } from '../../analysis/wording';
import { InputError } from '../../core/errors';
import { keyRemover, KEY_LENGTH } from '../../text/safety/keys';
import { outgoing, type Discretion } from '../../text/safety/outgoing';

const READER_GONE = ['EPIPE', 'ECONNRESET', 'EOF', 'ERR_STREAM_DESTROYED'];

const KEYS = ['CHAMBERS_JUDGE_KEY', 'CHAMBERS_ASSISTANT_KEY', 'HF_TOKEN']
  .flatMap((name) => process.env[name] ?? [])
  .filter(({ length }) => length >= KEY_LENGTH);
const withoutKeys = keyRemover(KEYS);
export const blotKeys = keyRemover(KEYS, ({ length }) => '█'.repeat(length));

let discretion: Discretion = {};

/** The terminal may well be a build's log, so it is masked unless a command is told otherwise. */
export const setDiscretion = (chosen: Discretion): void => void (discretion = chosen);

export function say(message = ''): void {
  const clear = process.stderr.isTTY ? '\r\x1b[K' : '';
  process.stderr.write(`${clear}${outgoing(withoutKeys(message), discretion)}\n`);
}

/** False once the reader has stopped listening, as `head` does. Any other fault, such as a full disk, is thrown. */
export async function printLine(line: string): Promise<boolean> {
  const { stdout } = process;
  // The stream does not notice when a file takes only part of a write.
  if (fstatSync(stdout.fd).isFile()) {
    writeFileSync(stdout.fd, `${line}\n`);
    return true;
  }
  const fault = await new Promise<NodeJS.ErrnoException | null | undefined>((resolve) =>
    stdout.write(`${line}\n`, resolve),
  );
  if (fault && !READER_GONE.includes(fault.code ?? ''))
    throw new InputError(`Standard output could not be written: ${fault.message}`);
  return !fault;
}

/** One line that is rewritten on a terminal; a line every ten seconds in a log. */
export function progressLine(): (text: () => string) => void {
  const { isTTY } = process.stderr;
  let last = Date.now();
  return (text) => {
    if (Date.now() - last < (isTTY ? 200 : 10_000)) return;
    last = Date.now();
    process.stderr.write(isTTY ? `\r\x1b[K${text()}` : `${text()}\n`);
  };
}

/** Gives the function to call with the number of rows that are done. */
export function rowProgress(total: number): (done: number) => void {
  const show = progressLine();
  let began: number | undefined;
  return (done) => {
    const seconds = (Date.now() - (began ??= Date.now())) / 1000;
    show(
      () =>
        `${count(done)} of ${count(total)} rows${done > 1 ? `, about ${duration((seconds / (done - 1)) * (total - done))} left` : ''}`,
    );
  };
}
