import { expect, it } from 'vitest';
import { reliabilitySentences } from '../../../src/analysis/reliability';
import { setupOf } from '../../../src/cli/run/settings';

const setup = { ...setupOf({ metrics: ['grounded'], checker: 'standard' }), byLanguage: true };
const quoted = (languages, chosen = setup) =>
  reliabilitySentences('grounded', chosen, { foreignShare: Object.values(languages)[0] ?? 0, languages }).join(' ');

it('quotes each language’s own error rates, from the checker that read it', () => {
  expect(quoted({ es: 0.3 })).toMatch(
    /in English .* standard checker wrongly.* in Spanish .* multilingual checker wrongly/,
  );
  expect(quoted({ es: 1 })).not.toContain('English');
});

it('says that there is no figure for a language that was not measured', () => {
  expect(quoted({ tr: 1 })).toMatch(/can be wrong\. There is no figure for the multilingual checker in Turkish\.$/);
});

it('quotes no rate for a run of an earlier checker', () => {
  expect(quoted({}, { ...setup, metrics: [{ ...setup.metrics[0], version: 3 }] })).not.toContain('%');
});
