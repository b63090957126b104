import type { Content } from './content';

const BARS = ' ▁▂▃▄▅▆▇█';

/** On one line, with nothing that a renderer would read as markup or turn into a link. */
const plain = (text: string): string =>
  text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>|#!~&$@]|:(?=\/\/)|(?<=www)\.|^[-+=]|(?<=^\d+)[.)](?= )/gi, '\\$&');

const sparkline = (bins: readonly number[]): string =>
  bins.map((amount) => BARS[Math.ceil((8 * amount) / Math.max(1, ...bins))]).join('');

export function asMarkdown(content: Content): string {
  const { scores, advice, examples, methods, facts } = content;
  const row = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  const header = ['Score', 'Mean', '95% range', 'Rows, low to high', 'Coverage', 'Target', 'Outcome'];
  const blocks = [
    `# ${plain(content.title)}`,
    plain(content.subtitle),
    `**${plain(content.verdict)}**`,
    ...[content.reliability, content.corrected ?? '', ...content.warnings].map(plain),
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
    advice.length && '## What to fix',
    ...advice.map(({ title, text }) => `**${plain(title)}.** ${plain(text)}`),
    examples.length && '## The worst answers',
    ...examples.flatMap(({ heading, score, answer, findings, comment }) => [
      `### ${plain(heading)}`,
      plain(score),
      `> ${plain(answer)}`,
      findings
        .map(
          ({ label, text, source }) =>
            `- ${label ? `**${label}:** ` : ''}${plain(text)}${source ? ` (Closest source: ${plain(source)})` : ''}`,
        )
        .join('\n'),
      comment && `Reviewer: ${plain(comment)}`,
    ]),
    '## Method',
    ...methods.map(({ title, text }) => `**${plain(title)}.** ${plain(text)}`),
    '## Record',
    facts.map(([name, value]) => `- ${name}: ${plain(value)}`).join('\n'),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
