import { statements } from '../../checking/statements';
import type { Ports, Statements } from '../../core/ports';
import type { SampleWith } from '../../core/sample';
import { wordSorter } from '../../text/classifiers/word-sorter';
import { answerStatements } from './claims';
import { askedOf } from './earlier-sentences';

/** A checker can take "I wasn't able to find it" for the report of a lookup. Where no tool was called, its words decide. */
async function sorted(sample: SampleWith<'answer'>, ports: Ports): Promise<Statements> {
  const found = await answerStatements(sample, ports);
  if (found.refusals.length || sample.tool_calls?.length) return found;
  const byWords = await statements(sample.answer, sample.question, wordSorter);
  return byWords.declined ? byWords : found;
}

/** A refusal often goes on with a hand-over or a nearby fact. It still declines, unless that gives what was asked. */
export async function statementsAndRefusal(sample: SampleWith<'answer'>, ports: Ports): Promise<Statements> {
  const [found, { question }] = [await sorted(sample, ports), sample];
  if (found.declined || !found.refusals.length || !question || !ports.checkerName) return found;
  const rest = found.claims.map(({ own }) => own).join('\n\n');
  const { probability } = await ports.reader.addresses(askedOf({ ...sample, question }), rest);
  return { ...found, declined: probability < 0.5 };
}
