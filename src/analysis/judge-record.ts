/** The judges that have been measured, by a pattern of their names. docs/figures.md gives the method. */
const MEASURED: [name: RegExp, record: string][] = [
  [
    /smollm2.1\.7b/i,
    'no better than chance on 100 assistant-style answers, and as a second opinion it made quick mode worse.',
  ],
];

/** How well a judge is known to agree with people. */
export const judgeRecord = (name = ''): string =>
  MEASURED.find(([pattern]) => pattern.test(name))?.[1] ?? 'not measured.';
