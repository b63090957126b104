import { range } from '../../core/lists';
import type { SampleWith } from '../../core/sample';

/** A line that opens with a file name or id and a colon, as when several documents are joined into one passage. */
const SECTION_LABEL = /^(\S*[._#]\S+|\[[^\]\n]+\]):/gm;
const NUMBER_LABEL = /^(\[\d+\])/gm;

/** What a marker names: `[2, 3]` names two things, `[1-3]` three. */
function namesIn(marker: string, ids: readonly string[]): string[] {
  const inside = marker.slice(1, -1).trim();
  if (ids.includes(inside)) return [inside];
  return inside
    .split(/\s*(?:[,;，&]|\band\b)\s*/)
    .filter(Boolean)
    .flatMap((name) => {
      const numbered =
        /^(?:see |from )?(?:\^|(?:passage|source|doc(?:ument)?|context)s?:? ?)?(\d{1,3})(?:[-–](\d{1,2}))?$/i;
      const [, first, last = first] = (!ids.includes(name) && numbered.exec(name)) || [];
      return first
        ? range(Math.max(1, Number(last) - Number(first) + 1)).map((step) => String(Number(first) + step))
        : [name];
    });
}

/** The passage with all but the sections labelled `name` blanked, so that offsets still hold. */
function sectionsNamed(passage: string, name: string, label = SECTION_LABEL): string {
  const labels = [...passage.matchAll(label)];
  if (!labels.length) return !/^\d+$/.test(name) && passage.slice(0, 200).includes(name) ? passage : '';
  const sections = labels.map(({ 1: written = '', index }, position) => {
    const text = passage.slice(index, labels[position + 1]?.index);
    return written.replace(/^\[|\]$/g, '') === name ? text : ' '.repeat(text.length);
  });
  return (' '.repeat(labels[0]?.index ?? 0) + sections.join('')).trimEnd();
}

function passagesNamed(name: string, { contexts, context_ids: ids = [] }: SampleWith<'contexts'>): string[] {
  const isRank = /^\d+$/.test(name) && !ids.includes(name);
  // One text that numbers its own passages, as in a prompt.
  if (isRank && contexts.length === 1 && contexts[0]?.startsWith('[1]'))
    return [sectionsNamed(contexts[0], name, NUMBER_LABEL)];
  return contexts.map((passage, index) => {
    const isNamed = isRank ? Number(name) === index + 1 : `/${ids[index] ?? ''}`.endsWith(`/${name}`);
    return isNamed ? passage : sectionsNamed(passage, name);
  });
}

/** The contexts with all that the marker does not cite left blank, and whether each of its names points somewhere. */
export function citedBy(marker: string, sample: SampleWith<'contexts'>): { texts: string[]; resolves: boolean } {
  const byName = namesIn(marker, sample.context_ids ?? []).map((name) => passagesNamed(name, sample));
  return { texts: overlaid(byName, sample.contexts), resolves: byName.every((texts) => texts.some(Boolean)) };
}

/** Lays partly blanked copies of the contexts over each other. */
export function overlaid(copies: readonly string[][], contexts: readonly string[]): string[] {
  return contexts.map((passage, index) => {
    const layers = copies.map((copy) => copy[index] ?? '').filter(Boolean);
    if (layers.length < 2) return layers[0] ?? '';
    return passage.replace(/\S/g, (letter, offset: number) =>
      layers.some((layer) => layer[offset] === letter) ? letter : ' ',
    );
  });
}
