<script lang="ts">
  import { rateWords, riseWords, shareName, type RateChange } from '../../analysis/production/unpaired';

  const { changes, nameOf }: { changes: RateChange[]; nameOf: (id: string) => string } = $props();
  const TONES = { better: 'good', worse: 'bad', none: 'plain' };
</script>

<div class="card flush">
  <table>
    <thead><tr><th>Rate</th><th>Before</th><th>After</th><th>Change, 95% range</th><th>Is it real?</th></tr></thead>
    <tbody>
      {#each changes as change (change)}
        <tr>
          <td>{shareName(change, nameOf)}</td>
          <td>{rateWords(change.before)}</td>
          <td>{rateWords(change.after)}</td>
          <td>{riseWords(change)}</td>
          <td>
            <span class="pill {TONES[change.direction ?? 'none']}">
              {change.direction ? `Yes, ${change.direction}` : 'Could be chance'}
            </span>
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
</div>
