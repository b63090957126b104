import type { Stretch } from '../../analysis/marks';
import type { Block } from '../../text/structure/layout';
import type { RowEvidence } from '../row-evidence';
import type { ComparisonContent, Section } from './comparison';
import type { Content } from './content';

const BARS = ' ▁▂▃▄▅▆▇█';

/** On one line, with nothing that a renderer would read as markup or turn into a link. */
export const plain = (text: string): string =>
  text
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_[\]<>|#!~&$@]|:(?=\/\/|\/?$)|(?<=www)\.|^\.(?=\w)|^[-+=]|(?<=^\d+)[.)](?= )/gi, '\\$&');

export const row = (cells: string[]): string => `| ${cells.join(' | ')} |`;

/** Bold is kept for the words at fault. */
const line = (stretches: Stretch[]): string =>
  stretches
    .flatMap(({ pieces }) => pieces)
    .map(({ text, accents }) => (accents.includes('absent') ? `**${plain(text)}**` : plain(text)))
    .join('');

/** An answer's structure is written anew around its escaped text, so nothing in it can be a link or HTML. */
function drawn(blocks: Block<Stretch[]>[]): string {
  const indented = (text: string, first: string, rest: string): string => first + text.replaceAll('\n', `\n${rest}`);
  const written = blocks.map((block) => {
    if (block.type === 'quote') return indented(drawn(block.blocks), '> ', '> ');
    if (block.type === 'table') {
      const [head = [], ...body] = block.rows.map((cells) => cells.map(line));
      return [head, head.map(() => '---'), ...body].map(row).join('\n');
    }
    if (block.type !== 'list') return `${block.type === 'heading' ? '#### ' : ''}${line(block.line)}`;
    const markOf = (index: number): string => (block.start === undefined ? '- ' : `${block.start + index}. `);
    return block.items
      .map((item, index) => indented(drawn(item), markOf(index), ' '.repeat(markOf(index).length)))
      .join('\n');
  });
  return written.join('\n\n');
}

const sparkline = (bins: readonly number[]): string =>
  bins.map((amount) => BARS[Math.ceil((8 * amount) / Math.max(1, ...bins))]).join('');

const evidence = ({ before, answer, findings }: RowEvidence): string[] => [
  ...before.map(plain),
  drawn([{ type: 'quote', blocks: answer }]),
  findings
    .map(
      ({ label, text, source, workings }) =>
        `- ${label ? `**${label}:** ` : ''}${plain(text)}${source ? ` (Closest source: ${plain(source)})` : ''}${workings ? ` ${plain(workings)}` : ''}`,
    )
    .join('\n'),
];

const record = (facts: Content['facts']): string[] => [
  '## Record',
  facts.map(([name, value]) => `- ${name}: ${plain(value)}`).join('\n'),
];

export const decisionBlocks = ({ stance, reason, asides }: ComparisonContent['decision']): string[] => [
  `**${plain(reason)}.** ${plain(stance)}`,
  asides.map((aside) => `- ${plain(aside)}`).join('\n'),
];

/** `marks` are those of a section's heading. */
export const sectionBlocks = ({ title, pairs, lines }: Section, marks = '##'): string[] => [
  `${marks} ${plain(title)}`,
  ...pairs.flatMap(({ heading, edits, sides }) => [
    `${marks}# ${plain(heading)}`,
    ...edits.map(plain),
    ...sides.flatMap((side) => [`**${plain(side.title)}**`, ...(side.evidence ? evidence(side.evidence) : [])]),
  ]),
  lines.map((text) => `- ${plain(text)}`).join('\n'),
];

export function tableBlock([head = [], ...body]: string[][]): string {
  return body.length ? [head, head.map(() => '---'), ...body.map((cells) => cells.map(plain))].map(row).join('\n') : '';
}

export function comparisonAsMarkdown({ title, subtitle, decision, sections, table, facts }: ComparisonContent): string {
  const blocks = [
    `# ${plain(title)}`,
    plain(subtitle),
    ...decisionBlocks(decision),
    ...sections.flatMap((section) => sectionBlocks(section)),
    table.length > 1 && '## The figures',
    tableBlock(table),
    ...record(facts),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

export function asMarkdown(content: Content): string {
  const { scores, fixes, causes, gaps, examples, methods, facts } = content;
  const header = ['Score', 'Mean', '95% range', 'Rows, low to high', 'Coverage', 'Target', 'Outcome'];
  const blocks = [
    `# ${plain(content.title)}`,
    plain(content.subtitle),
    `**${plain(content.verdict)}**`,
    ...[content.asides, content.reliability, content.corrected ?? '', ...content.warnings].map(plain),
    causes.length && '## Where the fault lies',
    ...causes.map(({ title, text }) => `**${plain(title)}.** ${plain(text)}`),
    gaps.length && '## What the documents lack',
    gaps.map((question) => `- ${plain(question)}`).join('\n'),
    fixes.length && '## What to fix first',
    ...fixes.flatMap(({ title, cause, examples: questions }) => [
      `**${plain(title)}.** ${plain(cause)}`,
      questions.map((question) => `- ${plain(question)}`).join('\n'),
    ]),
    '## Scores and targets',
    [
      header,
      header.map(() => '---'),
      ...scores.map((one) => [
        plain(one.title),
        one.mean,
        one.range,
        `\`${sparkline(one.summary.bins)}\``,
        one.coverage,
        one.target,
        one.outcome,
      ]),
    ]
      .map(row)
      .join('\n'),
    examples.length && '## The worst answers',
    ...examples.flatMap(({ heading, score, comment, ...rest }) => [
      `### ${plain(heading)}`,
      plain(score),
      ...evidence(rest),
      comment && `Reviewer: ${plain(comment)}`,
    ]),
    '## Method',
    ...methods.map(({ title, text }) => `**${plain(title)}.** ${plain(text)}`),
    ...record(facts),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
