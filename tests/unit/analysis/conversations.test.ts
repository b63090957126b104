import fc from 'fast-check';
import { expect, it } from 'vitest';
import { messagesBefore } from '../../../src/analysis/conversations';
import { Thread } from '../../../src/import/logs/thread';

it('a conversation’s rows show every message once, in its place', () => {
  const message = fc.oneof(
    fc.record({ role: fc.constant('user'), text: fc.constantFrom('Yes', 'No') }),
    fc.record({ role: fc.constant('assistant'), text: fc.constantFrom('Sure?', 'Done.') }),
  );
  fc.assert(
    fc.property(fc.array(message, { maxLength: 9 }), (opening) => {
      const [thread, messages] = [new Thread(), [...opening, { role: 'assistant', text: 'Bye.' }]];
      for (const one of messages) thread.add({ ...one, calls: [] });
      const shown = thread.rows.flatMap((row, index) => [...messagesBefore(row, thread.rows[index - 1]), row.answer]);
      expect(shown).toEqual(messages.map(({ text }) => text));
    }),
    { seed: 1, numRuns: 500 },
  );
});
