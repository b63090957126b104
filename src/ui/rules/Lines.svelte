<script lang="ts">
  import { untrack } from 'svelte';

  interface Props {
    id: string;
    lines: string[];
    placeholder?: string;
    onchange: (lines: string[]) => void;
  }

  const { id, lines, placeholder, onchange }: Props = $props();
  const linesOf = (text: string): string[] => text.split('\n').flatMap((line) => line.trim() || []);
  let typed = $state('');
  // A blank line or a space that has just been typed is in no list yet, and must stay.
  $effect.pre(() => {
    if (lines.join('\n') !== linesOf(untrack(() => typed)).join('\n')) typed = lines.join('\n');
  });
</script>

<textarea
  {id}
  {placeholder}
  dir="auto"
  rows={Math.max(2, Math.min(8, lines.length + 1))}
  value={typed}
  oninput={({ currentTarget }) => onchange(linesOf((typed = currentTarget.value)))}></textarea>
