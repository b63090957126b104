<script lang="ts">
  import { POLICY } from '../../core/policy';
  import { APP_VERSION } from '../../core/version';
  import { models } from '../app/models.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Backup from './Backup.svelte';
</script>

<div class="stack page narrow">
  <div class="stack">
    <h1>Privacy</h1>
    <p class="lead">
      Your files are read, scored and kept on this machine. There is no account and no telemetry, and the browser itself
      blocks this page from calling any other site.
    </p>
    {#if models.server?.judgeServer}
      <Notice tone="warn">
        Chambers was started with a judge on a server. Runs that choose that judge send their text to <strong>
          {models.server.judgeServer.url}
        </strong>.
      </Notice>
    {/if}
    {#if models.server?.assistant}
      <Notice tone="warn">
        Chambers was started with your assistant’s address. “Ask the assistant” sends a data set’s questions to <strong>
          {models.server.assistant.url}
        </strong>.
      </Notice>
    {/if}
  </div>
  <Backup />
  <section class="stack">
    <h2>What is stored, and where</h2>
    <ul>
      <li>
        Data sets, test sets, documents, scores, reviews, rules, rubrics and the models’ past replies: in this browser’s
        database, for this address alone. Deleting a data set deletes all that was computed from its text, but not the
        cases that you added to a test set.
      </li>
      <li>
        The app and its models: in this browser’s cache. The local server keeps a copy of the models on disk, and none
        of your data.
      </li>
    </ul>
  </section>
  <section class="stack">
    <h2>Which requests it can make</h2>
    <ul>
      <li>Its own files, from <code>{location.origin}</code>.</li>
      <li>
        A model, when you ask for it, from Hugging Face; a judge’s program comes from GitHub. The part of Chambers that
        downloads them cannot read your data. Those sites learn your network address and the model’s name.
      </li>
      <li>
        Your own judge server, only if Chambers was started with <code>--judge-url</code> and a run chooses it. It gets the
        text being judged: questions, answers, passages and references.
      </li>
      <li>
        Your own assistant, only if Chambers was started with <code>--assistant-url</code> and you ask it. It gets the questions,
        a conversation’s earlier turns, and any column that your request template names. Its key stays in the local server.
      </li>
    </ul>
  </section>
  <section class="stack">
    <h2>How to check</h2>
    <ul>
      <li>
        When the <a href="#/models">Models screen</a> says “Ready offline”, turn off the network and evaluate a file.
      </li>
      <li>Watch the Network panel of the browser’s developer tools during a run.</li>
      <li>
        In its console, <code>fetch('https://example.com')</code> is refused under this policy: <code>{POLICY}</code>
      </li>
    </ul>
  </section>
  <section class="stack">
    <h2>What is not protected</h2>
    <ul>
      <li>
        Nothing is encrypted by Chambers. Whoever can use this browser profile, or read this disk, can read your data.
      </li>
      <li>Browser extensions can read any page. Other apps at the same address can read its storage.</li>
      <li>Exports and backups hold your text, unless a report leaves it out.</li>
      <li>
        The policy stops requests. It does not make a tampered copy of Chambers safe, so get yours from a source that
        you trust.
      </li>
    </ul>
  </section>
  <p class="muted small">Chambers {APP_VERSION}, under the MIT licence.</p>
</div>

<style>
  ul {
    display: grid;
    gap: 0.5rem;
    padding-inline-start: 1.2rem;
  }
</style>
