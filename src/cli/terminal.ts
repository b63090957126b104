import { once } from 'node:events';

/** Users' text in a message must not be able to steer the terminal. */
export function say(message = ''): void {
  const clear = process.stderr.isTTY ? '\r\x1b[K' : '';
  process.stderr.write(`${clear}${message.replace(/[^\P{Cc}\n\t]/gu, '\ufffd')}\n`);
}

export async function printLine(line: string): Promise<void> {
  if (!process.stdout.write(`${line}\n`)) await once(process.stdout, 'drain');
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
