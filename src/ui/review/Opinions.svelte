<script lang="ts">
  import { UNNAMED } from '../../analysis/team';
  import { nameKey, opinionsIn, settledAs, type Review } from '../../core/review';

  /** `except` is the reviewer whose own opinion is on the screen already. */
  const { review, except }: { review: Review | undefined; except?: string } = $props();
  const others = $derived(
    (review ? opinionsIn(review) : []).filter(({ name }) => except === undefined || nameKey(name) !== nameKey(except)),
  );
  const settled = $derived(review && settledAs(review));
</script>

{#if others.length || settled !== undefined}
  <section class="stack tight small" aria-label="Other reviews">
    {#each others as { name, good, comment, claims } (name)}
      {const doubted = $derived(Object.values(claims).filter((agrees) => !agrees).length)}
      <p class="line">
        <strong><bdi>{name || UNNAMED}</bdi></strong>
        {#if good !== undefined}<span class="pill {good ? 'good' : 'bad'}">
            {good ? 'good answer' : 'bad answer'}
          </span>{/if}
        {#if doubted}<span class="muted">disagrees with the checker on {doubted} of its claims</span>{/if}
        <bdi class="written">{comment}</bdi>
      </p>
    {/each}
    {#if settled !== undefined}<p><strong>Settled</strong> as a {settled ? 'good' : 'bad'} answer.</p>{/if}
  </section>
{/if}
