import { expect, it } from 'vitest';
import { setupOf } from '../../../src/cli/run/settings';
import { parseProject } from '../../../src/core/project';
import { projectOf } from '../../../src/export/project';

it('an exported project repeats its run’s set-up', () => {
  const own = setupOf({
    metrics: ['grounded', 'hallucination'],
    rules: [{ id: 'a', json: true }],
    options: { 'grounded.threshold': 0.6 },
  });
  const project = parseProject(JSON.parse(JSON.stringify(projectOf(own))));
  expect(setupOf(project)).toEqual(own);
  expect(project.gates).toEqual({ min: { grounded: 0.8 }, max: { hallucination: 0.1 }, max_flagged: { rule_a: 0 } });
});
