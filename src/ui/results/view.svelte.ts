import { decisiveTurn, summariseConversations, worstTurn } from '../../analysis/conversations';
import { OUTCOMES, selectRows } from '../../analysis/explore';
import { distinctSummaries } from '../../analysis/overview';
import type { Summary } from '../../analysis/summary';
import { tallyOf } from '../../analysis/tally';
import { slicesBy } from '../../analysis/slices';
import { extraColumns } from '../../core/sample';
import { address, route, type Query } from '../app/route.svelte';
import type { Results } from './results.svelte';

const FEATURED_SCORES = 5;

/** The part of a run that the address picks out. */
export class View {
  readonly summary = $derived.by(() => this.results.summaryOf(route.query.metric));
  /** Until a score is chosen, rows are sorted and filtered by their verdicts. */
  readonly verdicts = $derived.by(() =>
    route.query.metric === undefined && this.results.tally.checks.deciding.length ? this.results.verdicts : undefined,
  );
  readonly outcome = $derived(OUTCOMES.find((outcome) => outcome === route.query.outcome));
  readonly bin = $derived(route.number('bin'));
  readonly bestFirst = $derived(route.query.order === 'best');
  readonly cause = $derived.by(() => this.results.causes.find(({ name }) => name === route.query.cause));
  /** The check whose flags alone are shown. */
  readonly check = $derived.by(() => this.results.summaries.find(({ metric }) => metric.id === route.query.check));
  readonly fix = $derived.by(() => this.results.fixes.find(({ topic }) => topic === route.number('topic')));
  readonly columns = $derived.by(() => extraColumns(this.results.previews));
  readonly column = $derived(this.columns[route.number('by') ?? -1]);
  readonly slices = $derived.by(() => (this.column === undefined ? [] : slicesBy(this.results.previews, this.column)));
  readonly slice = $derived(this.slices[route.number('slice') ?? -1]);

  readonly byConversation = $derived.by(
    () => route.query.count === 'conversations' && this.results.conversations.length > 0,
  );
  /** The scores, by turn or by conversation. */
  readonly summaries = $derived.by(() => {
    const { rows, run, previews, summaries } = this.results;
    return this.byConversation ? summariseConversations(rows, run.setup, previews) : summaries;
  });

  readonly tally = $derived.by(() => {
    const { rows, run, previews, tally } = this.results;
    return this.byConversation ? tallyOf(rows, run.setup, previews, true) : tally;
  });

  readonly showsAll = $derived(route.query.scores === 'all');
  /** A few scores that differ from each other, with the chosen one among them, unless all are asked for. */
  readonly featured = $derived.by(() => {
    const few = distinctSummaries(this.summaries).slice(0, FEATURED_SCORES);
    const isFeatured = (one: Summary): boolean => few.includes(one) || one.metric.id === this.summary.metric.id;
    return this.showsAll ? this.summaries : this.summaries.filter(isFeatured);
  });

  private readonly flaggedByCheck = $derived.by(() => {
    const id = this.check?.metric.id;
    return id ? this.results.verdicts.flatMap(({ flaggedBy }, row) => (flaggedBy.includes(id) ? row : [])) : undefined;
  });

  private readonly worstTurns = $derived.by(() => {
    if (!this.byConversation) return undefined;
    const { conversations, rows } = this.results;
    const { verdicts, check } = this;
    return conversations.map((turns) =>
      verdicts && !check ? decisiveTurn(turns, verdicts) : worstTurn(turns, rows, (check ?? this.summary).metric),
    );
  });

  private readonly counted = $derived(this.worstTurns && new Set(this.worstTurns));

  /** Those of some rows that count: all, or by conversation only each one's worst turn. */
  countedAmong(rows: number[]): number[] {
    const { counted } = this;
    return counted ? rows.filter((row) => counted.has(row)) : rows;
  }

  private readonly filters = $derived({
    metric: this.summary.metric,
    bestFirst: this.bestFirst,
    bin: this.bin,
    verdicts: this.verdicts,
    within: [this.cause?.rows, this.flaggedByCheck, this.fix?.bad, this.slice?.rows, this.worstTurns].filter(
      (rows) => rows !== undefined,
    ),
    search: route.search,
  });

  /** Before the outcome is chosen, so that each outcome's chip can show its count. */
  readonly candidates = $derived.by(() => selectRows(this.results.rows, this.results.previews, this.filters));
  readonly shown = $derived.by(() =>
    this.outcome
      ? selectRows(this.results.rows, this.results.previews, { ...this.filters, outcome: this.outcome })
      : this.candidates,
  );

  constructor(private readonly results: Results) {}

  set(change: Query): void {
    route.go(route.with(change));
  }

  /** Drops every other filter, so that the table shows as many rows as the control promised. */
  showOnly(filter: Query): void {
    route.setSearch('');
    route.go(address(route.path, { scores: route.query.scores, ...filter }));
  }

  /** The address of one of the run's screens, under the same filters. */
  at(screen = '', change: Query = {}): string {
    return address(`run/${this.results.run.id}${screen && `/${screen}`}`, {
      ...route.query,
      show: undefined,
      ...change,
    });
  }
}
