const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/**
 * Hears the first Ctrl-C, or a CI job's request to end; a second ends the process. Gives the function that stops listening.
 * A listener runs only when the thread is free, so long work that never waits is better left to the signal itself.
 */
export function onInterruption(stop: () => void): () => void {
  const forget = (): void => SIGNALS.forEach((signal) => process.off(signal, hear));
  const hear = (): void => (forget(), stop());
  for (const signal of SIGNALS) process.on(signal, hear);
  return forget;
}
