import { CAUSE_WORDS, causeNameOf, causesIn, gapLines } from '../../analysis/causes';
import { selectRows } from '../../analysis/explore';
import { dateOf, runFacts } from '../../analysis/run-facts';
import { fixesOf } from '../../analysis/fix-first';
import { reliabilitySentences } from '../../analysis/reliability';
import { agreementWith, correctedSentence, peoplesLabels } from '../../analysis/reviews';
import { summariseRun, winRate, type Summary } from '../../analysis/summary';
import { verdictSentences } from '../../analysis/tally';
import { checksOf, verdictsOf, type Judgement } from '../../analysis/verdict';
import {
  count,
  coverage,
  figure,
  leading,
  plural,
  shortened,
  span,
  meanAndTarget,
  titleAndId,
  winSentence,
} from '../../analysis/wording';
import { at } from '../../core/lists';
import { commentsIn } from '../../core/review';
import { isDemo } from '../../core/run';
import { briefsOf, type Briefs } from '../../core/score';
import { metricOf } from '../../evaluation/plan';
import { warningsFor } from '../../evaluation/warnings';
import { namelessMetrics, withoutOwnWords } from '../own-names';
import { evidenceIn, type RowEvidence } from '../row-evidence';
import type { Results } from '../tables';

export interface Example extends RowEvidence {
  heading: string;
  score: string;
  comment?: string;
}

/** Everything that a report says, as plain text. Its forms only lay it out. */
export interface Content {
  title: string;
  subtitle: string;
  verdict: string;
  /** What the verdict leaves out. */
  asides: string;
  reliability: string;
  corrected?: string;
  warnings: string[];
  scores: {
    title: string;
    mean: string;
    range: string;
    coverage: string;
    target: string;
    outcome: string;
    summary: Summary;
  }[];
  fixes: { title: string; cause: string; examples: string[] }[];
  causes: { title: string; text: string }[];
  /** The questions that need an article. */
  gaps: string[];
  examples: Example[];
  methods: { title: string; text: string }[];
  facts: [name: string, value: string][];
}

const EXAMPLES_SHOWN = 5;
const FIXES_SHOWN = 3;
const GAPS_SHOWN = 50;

function corrected({ dataset, rows, reviews = [] }: Results, briefs: Briefs[], lead: Summary): string | undefined {
  const { labels, from } = peoplesLabels(
    reviews,
    lead.metric,
    dataset,
    rows.map(({ sample }) => sample),
  );
  return correctedSentence(agreementWith(labels, briefs, lead, reviews), from !== undefined);
}

/** Each is shown by the first check that flags it. In a run that gives no verdict, they are the leading score's. */
function examplesOf(results: Results, briefs: Briefs[], verdicts: Judgement[], lead: Summary): Example[] {
  const { rows, reviews = [], run } = results;
  const gives = checksOf(run.setup).deciding.length > 0;
  return selectRows(briefs, [], { metric: lead.metric, verdicts: gives ? verdicts : undefined, outcome: 'flagged' })
    .slice(0, EXAMPLES_SHOWN)
    .map((row) => {
      const [{ sample, cells }, judgement] = [at(rows, row), at(verdicts, row)];
      const [metric, cause] = [metricOf(run.setup, judgement.flaggedBy[0] ?? lead.metric.id), causeNameOf(judgement)];
      const score = cells[metric.id]?.score;
      return {
        ...evidenceIn(at(rows, row), metric.id, cause),
        heading: sample.question ?? `Row ${sample.id}`,
        score: `Row ${sample.id}. ${titleAndId(metric)}: ${figure(score?.status === 'scored' ? score.value : undefined)}${cause ? `. Cause: ${CAUSE_WORDS[cause].title.toLowerCase()}` : ''}`,
        comment:
          reviews.flatMap((review) =>
            review.row === row && review.metric === metric.id ? commentsIn(review) : [],
          )[0] || undefined,
      };
    });
}

export function reportContent(results: Results, withText: boolean): Content {
  const { dataset, run } = results;
  const briefs = results.rows.map(({ cells }) => briefsOf(cells));
  const samples = results.rows.map(({ sample }) => sample);
  const named = (some: Summary[]): Summary[] => (withText ? some : withoutOwnWords(some, run.setup));
  const summaries = named(summariseRun(briefs, run.setup, samples));
  const [verdicts, said] = [verdictsOf(briefs, run.setup), verdictSentences(briefs, run.setup, samples, summaries)];
  const nameless = namelessMetrics(run.setup);
  const [lead, wins, date] = [leading(summaries), winRate(briefs), dateOf(run)];
  const done = Math.min(...summaries.map(({ total }) => total));
  return {
    title: withText ? run.name : 'Evaluation report',
    subtitle: `${plural(dataset.rowCount, 'row')}, evaluated on ${date}${withText ? '' : '. The text of the rows is left out.'}`,
    verdict: [...said.headline, ...(wins ? [winSentence(wins)] : [])].join(' '),
    asides: said.asides.join(' '),
    reliability: lead ? reliabilitySentences(lead.metric.id, run.setup, dataset).join(' ') : '',
    corrected: lead && corrected(results, briefs, lead),
    warnings: [
      isDemo(run) && 'This is the demo: a fictional case, with the scores of a real run.',
      done < dataset.rowCount && `This run covers ${count(done)} of the ${count(dataset.rowCount)} rows.`,
      ...warningsFor(dataset, run.setup, run.models),
    ].filter((warning): warning is string => Boolean(warning)),
    scores: summaries.map((summary) => {
      const { metric, interval, onTarget } = summary;
      const { mean, target = 'none' } = meanAndTarget(summary);
      return {
        title: !withText && nameless.has(metric.id) ? metric.about.title : titleAndId(metric),
        mean,
        range: mean === undefined ? '–' : span(interval),
        coverage: coverage(summary),
        target,
        outcome: onTarget === undefined ? '' : onTarget ? 'met' : 'missed',
        summary,
      };
    }),
    fixes: fixesOf(run.topics ?? [], verdicts, samples)
      .slice(0, FIXES_SHOWN)
      .map(({ question, bad, total, cause }, index) => ({
        title: `${withText ? `Questions like “${shortened(question, 200)}”` : `Topic ${index + 1}`}: ${count(bad.length)} of ${plural(total, 'row')} went wrong`,
        cause: `Main cause: ${CAUSE_WORDS[cause].title.toLowerCase()}.`,
        examples: withText ? bad.slice(1, 4).map((row) => shortened(at(samples, row).question ?? '', 200)) : [],
      })),
    causes: causesIn(verdicts).map(({ title, rows, advice }) => ({
      title: `${title} (${plural(rows.length, 'row')})`,
      text: advice,
    })),
    gaps: withText ? gapLines(verdicts, samples, GAPS_SHOWN) : [],
    examples: withText && lead ? examplesOf(results, briefs, verdicts, lead) : [],
    methods: summaries.map(({ metric: { about } }, index) => {
      const { mode, version, options } = at(run.setup.metrics, index);
      const settings = Object.entries(options)
        .map(([name, value]) => `${name} ${value}`)
        .join(', ');
      const text = [about.asks, about.method, mode === 'quick' && about.weakerInQuick, about.blindSpots]
        .filter(Boolean)
        .join(' ');
      return { title: `${about.title} (${mode} mode, version ${version}; ${settings})`, text };
    }),
    facts: runFacts(run, dataset, withText),
  };
}
