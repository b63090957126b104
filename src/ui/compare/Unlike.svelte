<script lang="ts">
  import { passMarkIn, unlikeMetrics } from '../../analysis/alike';
  import { alikeMetrics } from '../../analysis/versions/outcomes';
  import { unique } from '../../core/lists';
  import { profileName } from '../../core/profile';
  import type { Run } from '../../core/run';
  import Notice from '../widgets/Notice.svelte';

  /** Says how two runs were measured differently. */
  const { base, other, nameOf }: { base: Run; other: Run; nameOf: (id: string) => string } = $props();
  const unlike = $derived(unlikeMetrics(base, other));
  const remarks = $derived(
    alikeMetrics(base, other).flatMap((id) => {
      const [before, after] = [passMarkIn(base, id), passMarkIn(other, id)];
      const profile = other.setup.metrics.find((choice) => choice.id === id)?.profile;
      return [
        ...(before === after
          ? []
          : [
              `On ${nameOf(id)}, both runs are held to the pass mark ${after} here. The earlier one’s own is ${before}.`,
            ]),
        ...(profile ? [`Both runs score ${nameOf(id)} by ${profileName(profile)}.`] : []),
      ];
    }),
  );
</script>

{#if unlike.size}
  <Notice tone="warn">
    Not compared, because the runs did not measure {unlike.size > 1 ? 'them' : 'it'} alike: {[...unlike.keys()]
      .map(nameOf)
      .join(', ')}.
    {unique(unlike.values()).join(' ')}
    {#snippet action()}<a class="button" href="#/data/{base.datasetId}">Evaluate the earlier answers again</a>{/snippet}
  </Notice>
{/if}
{#if remarks.length}<Notice>{remarks.join(' ')}</Notice>{/if}
