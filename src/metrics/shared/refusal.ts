import type { Ports, Statements } from '../../core/ports';
import type { SampleWith } from '../../core/sample';
import { answerStatements } from './claims';
import { askedOf } from './earlier-sentences';

/** A refusal often goes on with a hand-over or a nearby fact. It still declines, unless that gives what was asked. */
export async function statementsAndRefusal(sample: SampleWith<'answer'>, ports: Ports): Promise<Statements> {
  const [found, { question }] = [await answerStatements(sample, ports), sample];
  if (found.declined || !found.refusals.length || !question || !ports.checkerName) return found;
  const rest = found.claims.map(({ own }) => own).join('\n\n');
  const { probability } = await ports.reader.addresses(askedOf({ ...sample, question }), rest);
  return { ...found, declined: probability < 0.5 };
}
