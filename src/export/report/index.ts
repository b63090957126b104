import { outgoing, withEachText, type Discretion } from '../../text/safety/outgoing';
import { blottedResults } from '../masking';
import type { Results } from '../tables';
import { comparisonContent, type Compared } from './comparison';
import { reportContent } from './content';
import { asHtml, comparisonAsHtml } from './html';
import { asMarkdown, comparisonAsMarkdown } from './markdown';

export const REPORT_FORMATS = ['html', 'md'] as const;

export interface ReportOptions extends Discretion {
  format: (typeof REPORT_FORMATS)[number];
  /** Without it the report holds nothing that a user wrote or imported: no names, rows, comments or other columns. */
  withText: boolean;
}

export function writeReport(results: Results, { format, withText, ...discretion }: ReportOptions): Blob {
  const said = reportContent(withText ? blottedResults(results, discretion) : results, withText);
  const content = withEachText(said, (text) => outgoing(text, discretion));
  return format === 'html'
    ? new Blob([asHtml(content)], { type: 'text/html' })
    : new Blob([asMarkdown(content)], { type: 'text/markdown' });
}

export function writeComparison(compared: Compared, { format, ...showing }: ReportOptions): Blob {
  const content = comparisonContent(compared, showing);
  return format === 'html'
    ? new Blob([comparisonAsHtml(content)], { type: 'text/html' })
    : new Blob([comparisonAsMarkdown(content)], { type: 'text/markdown' });
}
