import { figure, percent, VERDICT_WORDS } from '../analysis/words';
import type { Evidence, Place } from '../core/evidence';
import type { Sample } from '../core/sample';
import type { Score } from '../core/score';

export function textOfPlace(sample: Sample, { field, index, start, end }: Place): string {
  return ((field === 'answer' ? sample.answer : sample[field]?.[index]) ?? '').slice(start, end);
}

function line(entry: Evidence, sample: Sample): string {
  const quote = (place: Place): string => `“${textOfPlace(sample, place).replace(/\s+/g, ' ')}”`;
  switch (entry.kind) {
    case 'claim': {
      const source = entry.sources[0] ? ` Closest source: ${quote(entry.sources[0])}` : '';
      return `${entry.tag ? `[${entry.tag}] ` : ''}${VERDICT_WORDS[entry.verdict]} (${figure(entry.probability)}): “${entry.text}”${source}`;
    }
    case 'passage':
      return `Passage ${entry.index + 1}: ${entry.useful ? 'useful' : 'not useful'} (${figure(entry.grade)})`;
    case 'entity':
      return `${entry.found ? 'Found' : 'Missing'}: ${entry.text}`;
    case 'citation':
      return `Citation ${entry.marker}: ${entry.supported ? 'right' : entry.passages.length ? 'does not support it' : 'points nowhere'}`;
    case 'marker':
      return `Marked as ${entry.type}: ${entry.text}`;
    case 'conflict':
      return `Does not hold together: ${entry.at.map(quote).join(' and ')}`;
    case 'comparison':
      return `${entry.label} (${figure(entry.value)}): ${entry.text}`;
    case 'levels':
      return `Grades: ${entry.levels.map(({ label, probability }) => `${label} at ${percent(probability)}`).join(', ')}`;
    case 'feedback':
      return `Feedback, written ${entry.written} the score: ${entry.text}`;
    case 'note':
      return entry.text;
  }
}

/** A score's evidence, or the reason why it has none, in words. */
export function evidenceLines(score: Score, sample: Sample): string[] {
  return score.status === 'scored'
    ? score.evidence.map((entry) => line(entry, sample))
    : [`${score.status}: ${score.detail}`];
}
