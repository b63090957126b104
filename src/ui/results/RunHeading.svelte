<script lang="ts">
  import ChartLine from '@lucide/svelte/icons/chart-line';
  import Download from '@lucide/svelte/icons/download';
  import GitCompare from '@lucide/svelte/icons/git-compare-arrows';
  import Presentation from '@lucide/svelte/icons/presentation';
  import Sliders from '@lucide/svelte/icons/sliders-horizontal';
  import UserCheck from '@lucide/svelte/icons/user-check';
  import { day, plural } from '../../analysis/wording';
  import { isDemo, type Run } from '../../core/run';
  import { updateRun } from '../../storage/runs';
  import { address } from '../app/route.svelte';
  import Rename from '../widgets/Rename.svelte';
  import ExportDialog from './ExportDialog.svelte';
  import Targets from './Targets.svelte';

  const { run }: { run: Run } = $props();
  let dialog = $state<'export' | 'targets'>();
  const onclose = (): void => void (dialog = undefined);
</script>

<div class="line apart">
  <div class="line name">
    <strong dir="auto">{run.name}</strong>
    {#if isDemo(run)}<span class="pill info">Fictional case, real scores</span>{:else}<span class="muted small">
        {plural(run.size, 'row')} · {day(run.createdAt)}
      </span>{/if}
    <Rename name={run.name} onrename={(name) => updateRun(run.id, { name })} />
  </div>
  <nav class="line" aria-label="This run" data-tour="actions">
    <button class="button quiet" onclick={() => (dialog = 'targets')}><Sliders /> Thresholds</button>
    <a class="button quiet" href="#/run/{run.id}/review"><UserCheck /> Review</a>
    <a class="button quiet" href={address('compare', { runs: run.id })}><GitCompare /> Compare</a>
    <a class="button quiet" href={address('trend', { runs: run.id })}><ChartLine /> Trend</a>
    <a class="button quiet" href="#/run/{run.id}/present"><Presentation /> Present</a>
    <button class="button" onclick={() => (dialog = 'export')}><Download /> Export</button>
  </nav>
</div>
{#if dialog === 'export'}<ExportDialog {run} {onclose} />{:else if dialog}<Targets {run} {onclose} />{/if}

<style>
  .name {
    min-width: 0;
    overflow-wrap: anywhere;
  }
  nav {
    gap: 0.25rem;
  }
</style>
