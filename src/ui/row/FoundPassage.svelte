<script lang="ts">
  import { marked } from '../../analysis/marks';
  import { documentWords } from '../../analysis/wording';
  import type { DocumentEvidence, Evidence } from '../../core/evidence';
  import Marked from './Marked.svelte';

  const { entry }: { entry: DocumentEvidence } = $props();
  const { name, text, best, answers } = $derived(entry);
  const lit: Evidence[] = $derived(
    best
      ? [{ kind: 'passage', index: 0, grade: 1, useful: answers, best: { ...best, field: 'contexts', index: 0 } }]
      : [],
  );
</script>

<blockquote class="stack tight">
  <p class="muted small">{documentWords(entry)}, in <bdi>{name}</bdi></p>
  <Marked blocks={marked(text, 'contexts', 0, lit)} />
</blockquote>

<style>
  blockquote {
    padding-inline-start: 0.8em;
    border-inline-start: 3px solid var(--accent);
  }
</style>
