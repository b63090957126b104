<script lang="ts">
  import { rateWords, type Learned } from '../../analysis/learning';
  import { plural } from '../../analysis/wording';
  import { parseProfile, profileName, type Cost, type Profile } from '../../core/profile';
  import { profileFile } from '../../export/profile';
  import { readSettings } from '../../import/saved/settings';
  import { dataWork } from '../app/data-work';
  import { saveFile } from '../app/files';
  import { Task, type Doing } from '../app/task.svelte';
  import type { Results } from '../results/results.svelte';
  import FileButton from '../widgets/FileButton.svelte';
  import Notice from '../widgets/Notice.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';

  const COST_WORDS: Record<Cost, string> = {
    equal: 'False alarms and misses matter equally',
    misses: 'A missed bad answer costs more',
    'false-alarms': 'A false alarm costs more',
  };
  const { results, metric }: { results: Results; metric: string } = $props();
  const task = new Task();
  const inUse = $derived(results.run.setup.metrics.find(({ id }) => id === metric)?.profile);
  let cost = $state<Cost>('equal');
  let learned = $state.raw<Learned & { profile: Profile }>();

  const learn = () =>
    task.run(
      async (doing) => (learned = await dataWork('learn', { runId: results.run.id, metric, cost }, doing)),
      'Learning',
    );
  const use = (profile: Profile | undefined, doing: Doing) =>
    dataWork('useProfile', { runId: results.run.id, metric: profile?.metric ?? metric, profile }, doing);
  const open = (file: File) =>
    task.run(async (doing) => use(await parseProfile(await readSettings(file, 'The profile')), doing));
</script>

<section class="card stack" aria-label="Learning">
  <h2>Teach the checker your idea of a wrong answer</h2>
  <div class="line">
    <select aria-label="Which error costs more" bind:value={cost}>
      {#each Object.entries(COST_WORDS) as [value, words] (value)}<option {value}>{words}</option>{/each}
    </select>
    <button class="button primary" disabled={task.busy} onclick={learn}>Learn from the reviews</button>
    <FileButton onfiles={([file]) => open(file)}>Open a saved profile</FileButton>
  </div>
  <TaskStatus {task} />
  {#if learned}
    {const { profile, before, after, verdict } = $derived(learned)}
    {#if before}
      <table class="small">
        <thead>
          <tr><th>On {plural(profile.labels, 'label')}</th><th>Good answers flagged</th><th>Bad ones missed</th></tr>
        </thead>
        <tbody>
          {#each [['As shipped', before], ['Fitted, on rows that it did not see', after]] as const as [name, errors] (name)}
            {#if errors}<tr>
                <th>{name}</th><td>{rateWords(errors.falseAlarms)}</td><td>{rateWords(errors.misses)}</td>
              </tr>{/if}
          {/each}
        </tbody>
      </table>
    {/if}
    <Notice tone={profile.head ? 'good' : 'info'}>
      {verdict}
      {#snippet action()}
        {#if profile.head}
          <button
            class="button"
            disabled={inUse?.id === profile.id}
            onclick={() => task.run((doing) => use(profile, doing))}
          >
            Use it on this run
          </button>
          <button class="button" onclick={() => saveFile(profileFile(profile), `profile-${profile.id}.json`)}>
            Save the profile
          </button>
        {/if}
      {/snippet}
    </Notice>
  {/if}
  {#if inUse}
    <p class="line">
      This run is scored by {profileName(inUse)}. Agreement with the labels that it learned from looks better than it
      is.
      <button class="button" onclick={() => task.run((doing) => use(undefined, doing))}>Score it as shipped</button>
    </p>
  {/if}
</section>
