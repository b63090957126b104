/** Users' text in a message must not be able to steer the terminal. */
export function say(message = ''): void {
  const clear = process.stderr.isTTY ? '\r\x1b[K' : '';
  process.stderr.write(`${clear}${message.replace(/[^\P{Cc}\n\t]/gu, '\ufffd')}\n`);
}

/** False once the reader has stopped listening, as `head` does. */
export function printLine(line: string): Promise<boolean> {
  if (!process.stdout.listenerCount('error')) process.stdout.on('error', () => undefined);
  return new Promise((resolve) => process.stdout.write(`${line}\n`, (error) => resolve(!error)));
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
