import type { Rule } from '../../core/rules';

/** A rule of each kind, to change into one's own. */
export const STARTERS: Record<string, Rule> = {
  'Never says': { id: 'no_promises', never: ['guarantee', 'risk free'] },
  'Must say': { id: 'mentions_terms', must: ['terms apply'], when: { column: 'question', contains: ['refund'] } },
  'Never says, even reworded': { id: 'no_refund_promise', never_means: ['The customer will get a refund.'] },
  Pattern: { id: 'no_ticket_numbers', never_pattern: 'INT-\\d+' },
  Length: { id: 'short', max_words: 120 },
  'Valid JSON': { id: 'well_formed', json: { type: 'object', required: ['status'] } },
  Language: { id: 'in_english', language: 'en' },
  'Allowed links': { id: 'own_links', link_hosts: ['example.com'] },
  'Limit on a number': { id: 'prompt', column: 'latency', max: 2 },
};
