import { withoutControls } from '../../text/safety/control-characters';
import { maskedResults } from '../masking';
import type { Results } from '../tables';
import { reportContent } from './content';
import { asHtml } from './html';
import { asMarkdown } from './markdown';

export const REPORT_FORMATS = ['html', 'md'] as const;

export interface ReportOptions {
  format: (typeof REPORT_FORMATS)[number];
  /** Without it the report holds nothing that a user wrote or imported: no names, rows, comments or other columns. */
  withText: boolean;
  /** Blots out card numbers, addresses and the like. */
  masks?: boolean;
}

export function writeReport(results: Results, { format, withText, masks }: ReportOptions): Blob {
  const content = reportContent(masks ? maskedResults(results) : results, withText);
  return format === 'html'
    ? new Blob([withoutControls(asHtml(content))], { type: 'text/html' })
    : new Blob([withoutControls(asMarkdown(content))], { type: 'text/markdown' });
}
