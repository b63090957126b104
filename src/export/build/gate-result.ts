/** What one gate found. Only `details` may hold anything that the user wrote or named. */
export interface GateResult {
  /** `METRIC` in it stands for the metric. */
  name: string;
  /** The id of the metric that it is about, which is the subject of its finding. */
  metric?: string;
  passed: boolean;
  finding: string;
  details?: string[];
  /** The rows that count against it. */
  rows?: number[];
}

export const gateMessage = ({ metric, passed, finding, details = [] }: GateResult): string =>
  [`Gate ${passed ? 'passed' : 'FAILED'}:`, metric ?? [], finding, details].flat().join(' ');

export const UNFINISHED: GateResult = {
  name: 'the command ran to its end',
  passed: false,
  finding: 'the command did not run to its end, so nothing is vouched for. Its log says why.',
};
