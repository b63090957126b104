// Writes docs/metrics.md from the descriptions that the app shows.
import { writeFileSync } from 'node:fs';
import { metricsPage } from '../support/metrics-page';

writeFileSync('docs/metrics.md', metricsPage());
