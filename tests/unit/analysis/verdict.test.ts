import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { shortfallOf } from '../../../src/analysis/qualification';
import { checksOf, verdictOf, verdictsOf } from '../../../src/analysis/verdict';
import { setupOf } from '../../../src/cli/run/settings';
import { scored } from '../../support/scoring';

const skipped = (reason) => ({ status: 'skipped', reason, detail: '' });
const failed = { status: 'failed', cause: 'internal', detail: '' };
const [pass, flag] = [scored(0.9), scored(0.1)];
const answered = { status: 'scored', value: 0, pass: true };
const refusal = (suffices) => ({
  grounded: skipped('declined'),
  answer_relevance: { ...scored(0), parts: { declines: 1 } },
  declined: { status: 'scored', value: 1, pass: suffices < 0.5, parts: { sources_suffice: suffices } },
  search_sufficiency: scored(suffices),
});
const EXPLAINING = ['search_sufficiency', 'document_coverage', 'tools_worked', 'recall_at_k'];
const good = { grounded: pass, answer_relevance: pass, declined: answered, search_sufficiency: pass };

/** Every score of the row is believed. */
function judged(briefs) {
  const ids = Object.keys(briefs);
  const deciding = ids.filter((id) => !EXPLAINING.includes(id));
  return verdictOf(briefs, { deciding, explaining: ids.filter((id) => EXPLAINING.includes(id)) });
}

describe('a row’s verdict', () => {
  it.each([
    ['all checks pass', good, 'passed'],
    ['one check flags', { ...good, grounded: flag }, 'flagged'],
    ['only the search is doubted', { ...good, search_sufficiency: flag }, 'passed'],
    ['a check failed', { ...good, grounded: failed }, 'unchecked'],
    ['one check failed and another flags', { ...good, grounded: failed, answer_relevance: flag }, 'flagged'],
    ['its sources could not be read', { ...good, grounded: skipped('missing_field') }, 'unchecked'],
    ['it is small talk', { grounded: skipped('nothing_to_check'), declined: answered }, 'unchecked'],
    ['it declines rightly', refusal(0.1), 'passed'],
    ['it declines rightly, though there is a reference', { ...refusal(0.1), answer_match: flag }, 'passed'],
    ['it declines wrongly', refusal(0.9), 'flagged'],
    ['it declines, with no sources to go by', { ...refusal(0), declined: scored(1, false) }, 'unchecked'],
    ['an argument is doubted, and no call was expected', { ...good, tool_arguments: flag }, 'passed'],
    ['an argument is not the expected one', { tool_call_f1: pass, tool_arguments: flag }, 'flagged'],
  ])('when %s', (_, briefs, verdict) => expect(judged(briefs).verdict).toBe(verdict));

  it('waits for every deciding check before it passes', () => {
    const checks = { deciding: ['grounded', 'rule_polite'], explaining: [] };
    expect(verdictOf({ grounded: pass }, checks).verdict).toBe('unchecked');
  });

  it('has a cause exactly when it is flagged or declines', () => {
    const brief = fc.constantFrom(pass, flag, failed, skipped('declined'), skipped('missing_field'));
    const id = fc.constantFrom('grounded', 'answer_match', 'declined', 'unbacked_action', 'rule_a', ...EXPLAINING);
    fc.assert(
      fc.property(fc.dictionary(id, brief), (briefs) => {
        const { verdict, declines, cause, flaggedBy } = judged(briefs);
        expect(cause !== undefined).toBe(verdict === 'flagged' || declines);
        expect(flaggedBy.length > 0).toBe(verdict === 'flagged');
      }),
    );
  });
});

describe('its cause', () => {
  const invented = { ...good, grounded: flag };
  const unfound = { ...invented, search_sufficiency: flag };
  it.each([
    ['an invention beside passages that suffice', invented, 'generation'],
    ['a wrong refusal', refusal(0.9), 'generation'],
    ['a broken rule, whatever the search found', { ...unfound, grounded: pass, rule_a: flag }, 'generation'],
    ['an answer that the documents hold', { ...unfound, document_coverage: pass }, 'retrieval'],
    ['a gold passage that was missed', { ...unfound, recall_at_k: scored(0) }, 'retrieval'],
    ['gold passages that were all found', { ...unfound, recall_at_k: scored(1) }, 'generation'],
    ['a right refusal that the documents bear out', { ...refusal(0.1), document_coverage: flag }, 'documents'],
    ['an action that no call did', { ...good, unbacked_action: scored(1, false) }, 'tool'],
    ['a refusal after a failed call', { ...refusal(0.1), tools_worked: flag }, 'tool'],
    ['a misread result', { ...invented, search_sufficiency: skipped('nothing_to_check') }, 'generation'],
    ['a wrong answer with no passages', { answer_match: flag }, 'unknown'],
  ])('for %s', (_, briefs, cause) => expect(judged(briefs).cause).toBe(cause));

  it('is one of two without the documents', () => {
    expect(judged(unfound)).toMatchObject({ cause: 'unknown', possibleCauses: ['retrieval', 'documents'] });
  });
});

describe('the checks that decide', () => {
  const rules = [{ id: 'polite', never: ['no'] }];

  it('are the measured ones and the user’s own', () => {
    const setup = setupOf({ metrics: ['grounded', 'faithfulness', 'token_f1', 'context_relevance', 'mrr'], rules });
    expect(checksOf(setup).deciding).toEqual(['grounded', 'rule_polite']);
    const row = { grounded: pass, rule_polite: pass, faithfulness: flag, token_f1: flag, context_relevance: flag };
    expect(verdictsOf([row], setup)).toMatchObject([{ verdict: 'passed', passedBy: ['grounded', 'rule_polite'] }]);
  });

  it('leave out a version that was never measured', () => {
    const setup = setupOf({ metrics: ['grounded', 'answer_relevance', 'declined'] });
    const released = { ...setup, metrics: setup.metrics.map((choice) => ({ ...choice, version: 3 })) };
    expect(checksOf(released).deciding).toEqual(['grounded']);
  });

  it('are those of the search, where nothing checks the answers', () => {
    expect(checksOf(setupOf({ metrics: ['recall_at_k', 'mrr'] })).deciding).toEqual(['recall_at_k']);
    expect(checksOf(setupOf({ metrics: ['recall_at_k', 'grounded'] })).deciding).toEqual(['grounded']);
  });

  it('must beat the baseline, and flag few good rows', () => {
    const figures = { on: '', rows: 100, auroc: 0.9, baseline: 0.6, leastLead: 0.2, falseAlarms: 0.1, misses: 0.3 };
    expect(shortfallOf(figures)).toBeUndefined();
    expect(shortfallOf({ ...figures, leastLead: -0.01 })).toMatch(/no model/);
    expect(shortfallOf({ ...figures, falseAlarms: 0.3 })).toMatch(/too many/);
    expect(shortfallOf({ ...figures, rows: 12 })).toMatch(/not been measured/);
  });
});
