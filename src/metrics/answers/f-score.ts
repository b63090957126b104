export interface Counts {
  tp: number;
  fp: number;
  fn: number;
}

export const precisionOf = ({ tp, fp }: Counts): number => tp && tp / (tp + fp);

export const recallOf = ({ tp, fn }: Counts): number => tp && tp / (tp + fn);

/** Van Rijsbergen's F: recall counts β times as much as precision. */
export function fScore({ tp, fp, fn }: Counts, beta = 1): number {
  const weight = beta ** 2;
  return tp && ((1 + weight) * tp) / ((1 + weight) * tp + weight * fn + fp);
}
