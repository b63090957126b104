import { ASIDE_WORDS, documentWords, figure, percent, verdictWords, workingsLabel } from '../analysis/wording';
import type { Evidence, Place } from '../core/evidence';
import { nameOfPlace, textAround, type Sample } from '../core/sample';
import type { Score, Mode } from '../core/score';
import { plain } from '../text/structure/plain';
import { inFull, sourceSegments } from '../text/structure/segments';

export const textOfPlace = (sample: Sample, place: Place): string =>
  textAround(sample, place).slice(place.start, place.end);

/** Names a source that is part of the conversation; nothing for a passage or a reference. */
export const speakerOf = (sample: Sample, place: Place): string =>
  ['history', 'question', 'tool_calls'].includes(place.field) ? ` (${nameOfPlace(sample, place)})` : '';

/** A source's sentence, table row or record as it reads, with its lead-in or column names. */
export function readingOfPlace(sample: Sample, place: Place): string {
  const source = textAround(sample, place);
  const segment = sourceSegments(source).find(({ start, end }) => start === place.start && end === place.end);
  return segment ? inFull(segment) : plain(textOfPlace(sample, place));
}

function line(entry: Evidence, sample: Sample, mode: Mode): string {
  const quote = (place: Place): string =>
    `“${textOfPlace(sample, place).replace(/\s+/g, ' ')}”${speakerOf(sample, place)}`;
  switch (entry.kind) {
    case 'claim': {
      const source = entry.sources[0] ? ` Closest source: ${quote(entry.sources[0])}` : '';
      const workings = entry.workings ? ` ${workingsLabel(entry)}: ${entry.workings.join('; ')}` : '';
      return `${entry.tag ? `[${entry.tag}] ` : ''}${verdictWords(entry)} (${figure(entry.probability)}${entry.by === mode ? '' : ', by the judge’s second opinion'}): “${entry.text}”${source}${workings}`;
    }
    case 'passage':
      return `Passage ${entry.index + 1}: ${entry.useful ? 'useful' : 'not useful'} (${figure(entry.grade)})`;
    case 'document':
      return `${documentWords(entry)}, in ${entry.name}: “${plain(entry.text).replace(/\s+/g, ' ')}”`;
    case 'entity':
      return `${entry.found ? 'Found' : 'Missing'}: ${entry.text}`;
    case 'citation':
      return `Citation ${entry.marker}: ${entry.supported ? 'right' : entry.passages.length ? 'does not support it' : 'points nowhere'}`;
    case 'marker':
      return `${entry.type === 'no_fact' ? ASIDE_WORDS : `Marked as ${entry.type}`}: ${entry.text}`;
    case 'conflict':
      return `Does not hold together: ${entry.at.map(quote).join(' and ')}`;
    case 'comparison':
      return `${entry.label} (${figure(entry.value)}): ${entry.text}`;
    case 'levels':
      return `Grades: ${entry.levels.map(({ label, probability }) => `${label} at ${percent(probability)}`).join(', ')}`;
    case 'feedback':
      return `Feedback, written ${entry.written} the score: ${entry.text}`;
    case 'step':
      return [
        `${entry.sound ? 'Sound' : 'Fault'}: ${entry.text}`,
        ...entry.at.map(quote).filter((quoted) => !entry.text.includes(quoted)),
      ].join(' ');
    case 'note':
      return entry.text;
  }
}

/** A score's evidence, or the reason why it has none, in words. */
export function evidenceLines(score: Score, sample: Sample): string[] {
  return score.status === 'scored'
    ? score.evidence.map((entry) => line(entry, sample, score.by.mode))
    : [`${score.status}: ${score.detail}`];
}
