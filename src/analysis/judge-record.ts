/** The judges that have been measured, by a pattern of their names. docs/figures.md gives the method. */
const MEASURED: [name: RegExp, record: string][] = [[/smollm2.1\.7b/i, 'JUDGE_RECORD']];

/** How well a judge is known to agree with people. */
export const judgeRecord = (name = ''): string =>
  MEASURED.find(([pattern]) => pattern.test(name))?.[1] ?? 'not measured.';
