// Writes docs/metrics.md from the descriptions that the app shows.
import { writeFileSync } from 'node:fs';
import { metricsPage } from './metrics-page';

writeFileSync('docs/metrics.md', metricsPage());
