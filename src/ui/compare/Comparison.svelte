<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import Presentation from '@lucide/svelte/icons/presentation';
  import { compareRuns, PAIRING_RULE, type Side } from '../../analysis/compare';
  import { decisionOnRates } from '../../analysis/production/unpaired';
  import { decisionOn, failsAnew, movesOf } from '../../analysis/versions/decision';
  import type { Move, Moves } from '../../analysis/versions/moves';
  import { plural } from '../../analysis/wording';
  import type { Comparison } from '../../export/report/comparison';
  import { metricById } from '../../metrics';
  import { dataWork } from '../app/data-work';
  import { address, route } from '../app/route.svelte';
  import Deck, { slideAmong } from '../present/Deck.svelte';
  import ReportExport from '../results/ReportExport.svelte';
  import QuestionsBehind from '../trend/QuestionsBehind.svelte';
  import Decision from '../widgets/Decision.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import ByMetric from './ByMetric.svelte';
  import Changes from './Changes.svelte';
  import Contest from './Contest.svelte';
  import Differences from './Differences.svelte';
  import Rates from './Rates.svelte';
  import SideBySide from './SideBySide.svelte';
  import { shownOf } from './sides';
  import Unlike from './Unlike.svelte';

  /** How many questions of each kind get a slide. */
  const SLIDES = { broken: 5, unsteady: 1, fixed: 2 };
  const { sides, found }: { sides: [Side, Side]; found: Comparison } = $props();
  const [base, other] = $derived(sides);
  const ids: [string, string] = $derived([base.run.id, other.run.id]);
  const { moves, rates } = $derived(found);
  const differences = $derived(moves ? compareRuns(base, other).differences.filter(({ unlike }) => !unlike) : []);
  let isExporting = $state(false);

  function nameOf(id: string): string {
    const { run } = other.run.setup.metrics.some((choice) => choice.id === id) ? other : base;
    return `“${metricById(id, run.setup).about.title}”`;
  }
  const decision = $derived(found.moves ? decisionOn(found.moves, nameOf) : decisionOnRates(found.rates, nameOf));
  const question = $derived(moves ? 'Should we ship it?' : 'Is it getting worse?');

  function listsOf(all: Moves) {
    const failing = movesOf(all, 'unchanged').filter(({ after }) => after.outcome.grade === 'bad');
    const lists: [key: string, name: string, some: Move[]][] = [
      ['broken', 'Broken', movesOf(all, 'broken')],
      ['unsteady', 'Unsteady', movesOf(all, 'unsteady')],
      ['fixed', 'Fixed', movesOf(all, 'fixed')],
      ['failing', 'Still failing', failing.sort((a, b) => Number(failsAnew(b)) - Number(failsAnew(a)))],
      ['unchecked', 'Unchecked', movesOf(all, 'unchecked')],
      [
        'edited',
        'Reference or passage changed',
        all.moves.filter(({ edits }) => edits.some(({ of }) => of === 'reference' || of === 'passage')),
      ],
    ];
    return lists
      .filter(([key, , some]) => some.length || key === 'broken' || key === 'fixed')
      .map(([key, name, some]) => ({ key, name, rows: some.map((move) => shownOf(move, all)) }));
  }
  const lists = $derived(moves?.moves.length ? listsOf(moves) : []);
  const examples = $derived(
    Object.entries(SLIDES).flatMap(([kind, most]) => {
      const { name = '', rows = [] } = lists.find(({ key }) => key === kind) ?? {};
      return rows.slice(0, most).map((shown, index) => ({ shown, title: `${name}: ${index + 1} of ${rows.length}` }));
    }),
  );
</script>

{#if route.query.slide && route.query.runs === ids.join()}
  <Deck
    size={examples.length + 2}
    caption="{other.run.name} against {base.run.name}"
    onleave={() => route.go(route.with({ slide: undefined }))}
  >
    {const position = $derived(slideAmong(examples.length + 2))}
    {const example = $derived(examples[position - 2])}
    {#if position === 1}
      <Decision {question} {decision} />
    {:else if example}
      <h1>{example.title}</h1>
      <SideBySide shown={example.shown} {sides} />
    {:else}
      <h1>The figures</h1>
      {#if rates}
        <Rates changes={rates.changes} {nameOf} />
        <QuestionsBehind questions={rates.behind?.questions ?? []} />
      {:else}
        <Differences {differences} />
      {/if}
    {/if}
  </Deck>
{:else}
  <section class="stack page">
    <div class="stack" data-tour="compare">
      <div class="line apart">
        <p class="muted" title={PAIRING_RULE}>
          <bdi>{other.run.name}</bdi> against
          <bdi>{base.run.name}</bdi>{moves ? `, on the ${plural(moves.shared, 'question')} that they share` : ''}.
        </p>
        <div class="line">
          <a class="button quiet" href={address('compare', { runs: ids.join(), slide: 1 })}><Presentation /> Present</a>
          <button class="button" onclick={() => (isExporting = true)}><Download /> Export</button>
        </div>
      </div>
      <Decision {question} {decision} />
      <Unlike base={base.run} other={other.run} {nameOf} />
    </div>
    {#if rates?.changes.length}
      <Rates changes={rates.changes} {nameOf} />
      <QuestionsBehind questions={rates.behind?.questions ?? []} />
    {/if}
    {#if lists.length}<Changes title="The questions" query="moved" {lists} {sides} />{/if}
    {#if differences.length}<ByMetric {differences} {sides} isAlone={!lists.length} />{/if}
    {#if moves && sides.every(({ previews }) => previews.some(({ question, answer }) => question && answer))}
      <Contest ids={[other.run.id, base.run.id]} />
    {/if}
  </section>
{/if}
{#if isExporting}
  <Dialog title="Export" onclose={() => (isExporting = false)}>
    <ReportExport
      name="{other.run.name} against {base.run.name}"
      write={(options, doing) => dataWork('comparisonReport', { ids, ...options }, doing)}
    />
  </Dialog>
{/if}
