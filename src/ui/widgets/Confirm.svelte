<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { Snippet } from 'svelte';
  import { messageOf } from '../../core/errors';
  import Dialog from './Dialog.svelte';
  import Notice from './Notice.svelte';

  interface Props {
    /** What will happen, such as "Delete this run". */
    title: string;
    verb?: string;
    /** Shows the title on the button, where by default there is only an icon. */
    spelled?: boolean;
    onconfirm: () => Promise<unknown>;
    children: Snippet;
  }

  const { title, verb = 'Delete', spelled = false, onconfirm, children }: Props = $props();
  let asking = $state(false);
  let error = $state('');

  const confirm = (): Promise<unknown> =>
    onconfirm().then(
      () => (asking = false),
      (cause: unknown) => (error = messageOf(cause)),
    );
</script>

<button
  type="button"
  class={['button', spelled ? 'danger' : 'quiet']}
  aria-label={title}
  {title}
  onclick={() => ([asking, error] = [true, ''])}
>
  <Trash />{#if spelled}{title}{/if}
</button>
{#if asking}
  <Dialog title="{title}?" onclose={() => (asking = false)}>
    <p>{@render children()}</p>
    {#if error}<Notice tone="bad">{error}</Notice>{/if}
    <div class="line">
      <button type="button" class="button" onclick={() => (asking = false)}>Keep</button>
      <button type="button" class="button danger" onclick={confirm}>{verb}</button>
    </div>
  </Dialog>
{/if}
