import { toneOf, type Stretch } from '../../analysis/marks';
import type { Summary } from '../../analysis/summary';
import type { Block, Look } from '../../text/structure/layout';
import type { RowEvidence } from '../row-evidence';
import type { ComparisonContent, Pair } from './comparison';
import type { Content, Example } from './content';

class Markup {
  constructor(readonly source: string) {}
}

type Part = Markup | string | number | false | undefined | Part[];

function rendered(part: Part): string {
  if (Array.isArray(part)) return part.map(rendered).join('');
  if (part instanceof Markup) return part.source;
  return part === false || part === undefined
    ? ''
    : String(part).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** Escapes every value that is not itself the result of this tag. */
const tag = (strings: TemplateStringsArray, ...parts: Part[]): Markup =>
  new Markup(strings.map((text, index) => text + rendered(parts[index])).join(''));

const STYLE = new Markup(`
@page { margin: 16mm; }
* { box-sizing: border-box; print-color-adjust: exact; }
body { max-width: 52rem; margin: 0 auto; padding: 3rem 1.25rem; font: 15px/1.55 system-ui, Inter, sans-serif; color: #1d2026; background: #fff; overflow-wrap: anywhere; }
h1 { font-size: 1rem; margin: 0; color: #3446a8; } h2 { font-size: 1.15rem; margin: 2.2rem 0 .6rem; break-after: avoid; } h3 { font-size: 1rem; margin: 0; break-after: avoid; }
p { margin: .3rem 0 .8rem; } .soft, th, dt { color: #5b606b; } .small { font-size: .85rem; }
.verdict { font-size: 1.9rem; line-height: 1.2; font-weight: 650; letter-spacing: -.02em; margin: 1.4rem 0 .8rem; }
.box { padding: .7rem 1rem; border-radius: 8px; background: #eef0fb; } .warning { background: #fdf3dc; }
.wide { overflow-x: auto; } table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; overflow-wrap: normal; }
th, td { text-align: start; padding: .45rem .6rem .45rem 0; border-bottom: 1px solid #e3e2dd; font-weight: 400; } thead th { font-size: .8rem; } tbody th { color: inherit; font-weight: 600; }
.met { color: #1c6b45; font-weight: 600; } .missed, .finding b { color: #ab2a24; font-weight: 600; } svg { display: block; }
article { border: 1px solid #e3e2dd; border-radius: 10px; padding: 1rem 1.2rem .4rem; margin: 1rem 0; } article, tr, .method { break-inside: avoid; }
.answer p { white-space: pre-wrap; margin: .3rem 0; } .answer { margin-bottom: .8rem; } .answer :is(ul, ol) { margin: .3rem 0; } .answer table { width: auto; } .answer .heading, .answer tr:first-child td { font-weight: 600; }
.answer .code { font-family: ui-monospace, monospace; font-size: .85em; } .answer .reasoning, .answer .no_fact { color: #5b606b; } .answer :is(.warn, .bad) { text-decoration: underline wavy #d9645d; text-underline-offset: .25em; } mark { background: #fbe3e1; color: #ab2a24; font-weight: 600; }
 .finding { border-inline-start: 3px solid #d9645d; padding-inline-start: .8rem; }
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(15rem, 1fr)); gap: 0 1.5rem; } .sound .finding { border-color: #7886d6; } .sound .finding b { color: inherit; }
dl { display: grid; grid-template-columns: 11rem 1fr; gap: .3rem 1rem; } dd { margin: 0; }
@media screen and (max-width: 560px) { .wide tr > :nth-child(3) { display: none; } }
@media print { html { font-size: 12.5px; } body { padding: 0; font-size: 12px; } .later { break-before: page; } .wide { overflow: visible; } }`);

function histogram({ bins, threshold, metric: { scale, about } }: Summary): Markup {
  const [top, edge] = [Math.max(1, ...bins), (120 * (threshold - scale.min)) / (scale.max - scale.min)];
  const bars = bins.map((amount, index) => {
    const [height, isBelow] = [amount ? Math.max(2, (30 * amount) / top) : 0, index * 12 + 6 < edge];
    const isFlagged = scale.better !== 'neither' && isBelow === (scale.better === 'higher');
    return tag`<rect x="${index * 12 + 1}" y="${31 - height}" width="10" height="${height}" rx="1.5" fill="${isFlagged ? '#d9645d' : '#7886d6'}"/>`;
  });
  return tag`<svg width="120" height="32" role="img" aria-label="${about.title}, rows by tenth of the scale: ${bins.join(', ')}">${bars}<path d="M0 31.5h120" stroke="#c9c8c2"/></svg>`;
}

const STYLED: Record<Look, (inner: Markup) => Markup> = {
  bold: (inner) => tag`<strong>${inner}</strong>`,
  italic: (inner) => tag`<em>${inner}</em>`,
  code: (inner) => tag`<code>${inner}</code>`,
  link: (inner) => inner,
};

function line(stretches: Stretch[]): Markup[] {
  return stretches.map(({ claim, pieces }) => {
    const inner = pieces.map(({ text, accents, looks }) => {
      const styled = looks.reduce((so, look) => STYLED[look](so), tag`${text}`);
      if (accents.includes('absent')) return tag`<mark>${styled}</mark>`;
      return accents.includes('no_fact') ? tag`<span class="no_fact">${styled}</span>` : styled;
    });
    return claim ? tag`<span class="${toneOf(claim)}">${inner}</span>` : tag`${inner}`;
  });
}

function drawn(block: Block<Stretch[]>): Markup {
  if (block.type === 'quote') return tag`<blockquote>${block.blocks.map(drawn)}</blockquote>`;
  if (block.type === 'table')
    return tag`<table>${block.rows.map((cells) => tag`<tr>${cells.map((cell) => tag`<td>${line(cell)}</td>`)}</tr>`)}</table>`;
  if (block.type !== 'list') return tag`<p class="${block.type}" dir="auto">${line(block.line)}</p>`;
  const items = block.items.map((item) => tag`<li>${item.map(drawn)}</li>`);
  return block.start === undefined ? tag`<ul>${items}</ul>` : tag`<ol start="${block.start}">${items}</ol>`;
}

function evidence({ before, answer, findings }: RowEvidence): Markup {
  const found = findings.map(
    ({ label, text, source, workings }) =>
      tag`<p class="finding">${label && tag`<b>${label}:</b> `}<bdi>${text}</bdi>${source && tag`<br><span class="soft small">Closest source: <bdi>${source}</bdi></span>`}${workings && tag`<br><span class="soft small">${workings}</span>`}</p>`,
  );
  return tag`${before.map((line) => tag`<p class="soft small" dir="auto">${line}</p>`)}<div class="answer" dir="auto">${answer.map(drawn)}</div>${found}`;
}

const example = ({ heading, score, comment, ...rest }: Example): Markup =>
  tag`<article><h3 dir="auto">${heading}</h3><p class="soft small">${score}</p>${evidence(rest)}${comment && tag`<p class="box">Reviewer: <bdi>${comment}</bdi></p>`}</article>`;

/** One file with no script, and a policy that lets it load nothing. */
const page = ({ title, subtitle }: Pick<Content, 'title' | 'subtitle'>, body: Markup): string =>
  tag`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"><title>${title}</title><style>${STYLE}</style></head>
<body><main><h1 dir="auto">${title}</h1><p class="soft">${subtitle}</p>
${body}</main></body></html>
`.source;

const record = (facts: Content['facts']): Markup =>
  tag`<h2>Record</h2><dl class="small">${facts.map(([name, value]) => tag`<dt>${name}</dt><dd>${value}</dd>`)}</dl>`;

export function comparisonAsHtml(content: ComparisonContent): string {
  const { decision, sections, table, facts } = content;
  const [head = [], ...body] = table;
  const pair = ({ heading, edits, sides }: Pair): Markup =>
    tag`<article><h3 dir="auto">${heading}</h3>${edits.map((edit) => tag`<p class="soft small" dir="auto">${edit}</p>`)}<div class="pair">${sides.map((side) => tag`<div class="${side.isGood ? 'sound' : ''}"><p class="small"><b>${side.title}</b></p>${side.evidence && evidence(side.evidence)}</div>`)}</div></article>`;
  return page(
    content,
    tag`<p class="verdict">${decision.reason}.</p><p class="box"><b>${decision.stance}</b></p><ul class="soft">${decision.asides.map((aside) => tag`<li dir="auto">${aside}</li>`)}</ul>
${sections.map(({ title, pairs, lines }) => tag`<h2>${title}</h2>${pairs.map(pair)}${lines.map((line) => tag`<p dir="auto">${line}</p>`)}`)}
${body.length > 0 && tag`<h2>The figures</h2><table><thead><tr>${head.map((name) => tag`<th>${name}</th>`)}</tr></thead><tbody>${body.map((cells) => tag`<tr>${cells.map((cell) => tag`<td>${cell}</td>`)}</tr>`)}</tbody></table>`}
${record(facts)}`,
  );
}

export function asHtml(content: Content): string {
  const { scores, fixes, causes, gaps, examples, methods, facts } = content;
  const rows = scores.map(
    (one) =>
      tag`<tr><th scope="row">${one.title}</th><td><b>${one.mean}</b><br><span class="soft small">${one.range}</span></td><td>${histogram(one.summary)}</td><td class="small">${one.coverage}</td><td class="small">${one.target}</td><td class="${one.outcome}">${one.outcome === 'met' ? '✓ ' : one.outcome && '✕ '}${one.outcome}</td></tr>`,
  );
  return page(
    content,
    tag`<p class="verdict">${content.verdict}</p><p class="soft">${content.asides} ${content.reliability}</p>
${content.corrected && tag`<p class="box">${content.corrected}</p>`}${content.warnings.map((warning) => tag`<p class="box warning">${warning}</p>`)}
${causes.length > 0 && tag`<h2>Where the fault lies</h2>`}${causes.map((one) => tag`<h3>${one.title}</h3><p>${one.text}</p>`)}
${gaps.length > 0 && tag`<h2>What the documents lack</h2><ul>${gaps.map((question) => tag`<li dir="auto">${question}</li>`)}</ul>`}
${fixes.length > 0 && tag`<h2>What to fix first</h2>`}${fixes.map((one) => tag`<h3><bdi>${one.title}</bdi></h3><p>${one.cause}</p><ul class="soft small">${one.examples.map((question) => tag`<li dir="auto">${question}</li>`)}</ul>`)}
<h2>Scores and targets</h2><div class="wide" tabindex="0" role="region" aria-label="Scores"><table><thead><tr><th>Score</th><th>Mean, 95% range</th><th>Rows, low to high</th><th>Coverage</th><th>Target</th><th>Outcome</th></tr></thead><tbody>${rows}</tbody></table></div>
<div class="later">${examples.length > 0 && tag`<h2>The worst answers</h2>`}${examples.map(example)}
<h2>Method</h2>${methods.map((one) => tag`<div class="method small"><b>${one.title}</b><p class="soft">${one.text}</p></div>`)}
${record(facts)}</div>`,
  );
}
