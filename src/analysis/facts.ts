import type { Dataset, Run } from '../core/run';

type Fact = [name: string, value: string];

export const dateOf = ({ createdAt }: Run): string => new Date(createdAt).toISOString().slice(0, 10);

/** What someone would need to make the run again. Without text it holds nothing that the user wrote or named. */
export function runFacts(run: Run, dataset: Dataset, withText: boolean): Fact[] {
  return [
    ...(withText ? [['File', dataset.file.name] as Fact] : []),
    ['SHA-256 of the file', run.dataHash],
    ['Date', dateOf(run)],
    ['Chambers version', run.appVersion],
    ...Object.entries(run.models).map(([port, { id, revision, precision, device }]): Fact => [
      `Model (${port})`,
      `${id}, revision ${revision}, ${precision}, on ${device}`,
    ]),
  ];
}
