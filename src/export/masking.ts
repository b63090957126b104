import { masked } from '../text/safety/personal-data';
import type { Results } from './tables';

function deeplyMasked<T>(value: T): T {
  if (typeof value === 'string') return masked(value) as T;
  if (Array.isArray(value)) return value.map(deeplyMasked) as T;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, deeplyMasked(inner)])) as T;
}

/** A run with the personal data in its rows, evidence, comments and topics blotted out. */
export const maskedResults = ({ dataset, run, rows, reviews }: Results): Results => ({
  dataset,
  run: { ...run, name: masked(run.name), topics: deeplyMasked(run.topics) },
  rows: rows.map(({ sample, cells }) => ({
    sample: deeplyMasked(sample),
    cells: Object.fromEntries(Object.entries(cells).map(([id, { score }]) => [id, { score: deeplyMasked(score) }])),
  })),
  reviews: deeplyMasked(reviews),
});
