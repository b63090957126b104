import { bytes } from '../../analysis/wording';
import { Halt } from '../../core/errors';
import { sum } from '../../core/lists';
import type { Setup } from '../../core/run';
import { dropModel, filesInMemory, holdings, type Holding } from '../../models/browser/files';
import { offersInFolder } from '../../models/browser/folder';
import { offerFromHub } from '../../models/browser/hub-frame';
import { install, type Offer } from '../../models/browser/install';
import { deleteFromServer, findHost, offerFromServer, type Host } from '../../models/browser/local-server';
import { CATALOGUE, judgesIn, type ModelEntry } from '../../models/catalogue';
import { inspectGpu, precisionFor, recommendedJudge, type Gpu, whyUnfit } from '../../models/device';
import { entryOf, type Manifest, type Transfer } from '../../models/files';
import { SERVER_JUDGE } from '../../models/server-api';
import { holdingJob } from '../../storage/locks';
import { announce, listen } from '../../storage/tab-messages';
import { hasher } from './data-work';
import { BASE } from './files';
import { jobs, type Job } from './jobs.svelte';
import type { Doing } from './task.svelte';

const DOWNLOAD = 'download ';

/** What this machine has, and can get. */
class Models {
  host = $state.raw<Host>();
  gpu = $state.raw<Gpu>();
  private held = $state.raw<Holding[]>([]);
  readonly stored: Manifest[] = $derived(this.held.flatMap(({ manifest }) => manifest ?? []));
  /** The ids of the models that the browser refused to store. */
  readonly inMemory = $derived(
    this.held.flatMap(({ id, manifest, isInMemory }) => (manifest && isInMemory ? [id] : [])),
  );
  private refreshes = Promise.resolve();
  private picked = $state<string>();

  readonly server = $derived(this.host?.kind === 'server' ? this.host.config : undefined);

  /** The catalogue's models that suit this device, then any others that are stored or that the server offers. */
  readonly entries = $derived.by((): ModelEntry[] => {
    const suited = [
      ...CATALOGUE.filter(({ role }) => role !== 'judge'),
      ...judgesIn(this.gpu ? precisionFor(this.gpu) : 'q4f16_1'),
    ];
    const all = [
      ...suited,
      ...[...this.stored, ...(this.server?.stored ?? [])].map(entryOf),
      ...(this.server?.entries ?? []),
    ];
    return all.filter(({ id }, index) => all.findIndex((other) => other.id === id) === index);
  });

  readonly recommended = $derived(this.gpu && recommendedJudge(this.gpu)?.id);

  /** The judge that the user picked, else the one that is nearest to hand. */
  get judge(): string | undefined {
    if (this.picked ?? this.server?.judgeServer) return this.picked ?? SERVER_JUDGE;
    const atHand = [...(this.server?.entries ?? []), ...this.stored, ...(this.server?.stored ?? [])].find(
      ({ role }) => role === 'judge',
    );
    return this.gpu?.usable ? (this.server?.judge ?? atHand?.id ?? this.recommended) : undefined;
  }

  set judge(id: string | undefined) {
    this.picked = id;
  }

  /** One at a time, so that an older look never lands after a newer one. */
  refresh(): Promise<void> {
    const look = async (): Promise<void> => {
      [this.host, this.gpu, this.held] = await Promise.all([findHost(BASE), this.gpu ?? inspectGpu(), holdings()]);
    };
    return (this.refreshes = this.refreshes.then(look, look));
  }

  /** Has every tab look again. */
  changed(): Promise<void> {
    announce({ about: 'models' });
    return this.refresh();
  }

  /** The bytes that have arrived of a model that is not whole. */
  partOf(id: string): number {
    return this.has(id)
      ? 0
      : Math.max(this.held.find((one) => one.id === id)?.bytes ?? 0, this.server?.parts?.[id] ?? 0);
  }

  has(id: string): boolean {
    return this.stored.some((manifest) => manifest.id === id);
  }

  /** Whether it is on this machine's disk, so that getting it needs no network. */
  serverHas(id: string): boolean {
    return this.server?.stored.some((manifest) => manifest.id === id) ?? false;
  }

  isAtHand(id: string): boolean {
    return this.has(id) || this.serverHas(id);
  }

  downloadSize(entries: readonly ModelEntry[]): number {
    return sum(entries.map((entry) => (this.serverHas(entry.id) ? 0 : entry.bytes)));
  }

  private async keep(offer: Offer, verb: string, doing: Doing): Promise<void> {
    const { report, signal } = doing;
    void navigator.storage.persist();
    await install(
      offer,
      hasher(doing),
      (transfer) => report(progressOf(`${verb} ${offer.model.id}`, transfer)),
      signal,
    );
  }

  private async fetchModel(entry: ModelEntry, doing: Doing): Promise<void> {
    const misfit = this.gpu?.usable && whyUnfit(entry, this.gpu);
    if (misfit) throw new Halt(misfit);
    doing.report({ stage: `Looking for ${entry.id}` });
    const { kind } = (this.host = await findHost(BASE));
    if (kind === 'offline')
      throw new Halt(
        `The model ${entry.id} is not stored, and there is no server or network to get it from. Choose its folder on the Models screen.`,
      );
    const done = new AbortController();
    const signal = AbortSignal.any([doing.signal, done.signal]);
    try {
      if (kind === 'static') return await this.keep(await offerFromHub(BASE, entry, signal), 'Downloading', doing);
      const offer = await offerFromServer(
        BASE,
        entry.id,
        (transfer) => doing.report(progressOf(`Downloading ${entry.id}`, transfer)),
        signal,
      );
      await this.keep(offer, 'Storing', doing);
    } catch (error) {
      throw error instanceof TypeError
        ? new Halt(`The connection was lost while getting ${entry.id}. Try again; what has arrived is kept.`)
        : error;
    } finally {
      done.abort();
    }
  }

  downloadOf(id: string): Job {
    return jobs.get(DOWNLOAD + id);
  }

  download(entry: ModelEntry): Promise<void> {
    return this.downloadOf(entry.id).run(entry.title, entry, (doing) =>
      this.fetchModel(entry, doing).finally(() => this.changed()),
    );
  }

  /** Gets the models that a set-up lacks. The download is shown as part of the caller's work, and is cancelled with it. */
  async ensure(setup: Setup, { report, signal }: Doing): Promise<void> {
    const [{ missingFor }] = await Promise.all([import('./missing-models'), this.refresh()]);
    for (const entry of missingFor(setup, this)) {
      signal.throwIfAborted();
      const job = this.downloadOf(entry.id);
      const cancel = (): void => job.cancel();
      signal.addEventListener('abort', cancel);
      const stopFollowing = $effect.root(() => {
        $effect(() => job.progress && report({ ...job.progress, job: job.key }));
      });
      await this.download(entry);
      stopFollowing();
      signal.removeEventListener('abort', cancel);
      const { error } = job;
      job.dismissError();
      if (!this.has(entry.id)) throw new Halt(error || `The download of ${entry.id} was cancelled.`);
    }
  }

  /** A server that has stopped keeps its own copy, which shows again when it is back. */
  async remove(id: string): Promise<void> {
    const job = this.downloadOf(id);
    job.cancel();
    job.dismissError();
    await holdingJob(job.key, () => dropModel(id));
    if (this.server) await deleteFromServer(BASE, id).catch(() => undefined);
    await this.changed();
  }

  async addFolder(files: readonly File[], doing: Doing): Promise<void> {
    for (const offer of await offersInFolder(files, hasher(doing))) {
      await this.keep(offer, 'Copying', doing).finally(() => this.changed());
      if (offer.model.role === 'judge') this.picked = offer.model.id;
    }
  }
}

const progressOf = (what: string, { loaded, total }: Transfer) => ({
  stage: `${what}: ${bytes(loaded)} of ${bytes(total)}`,
  share: loaded / total,
});

export const models = new Models();
listen(({ about }) => {
  if (about === 'erasing') filesInMemory.clear();
  if (about === 'models') void models.refresh();
});
// The browser or the command line may have removed a model meanwhile.
document.addEventListener('visibilitychange', () => document.hidden || void models.refresh());
void models.refresh().then(() => jobs.resume(DOWNLOAD, (entry: ModelEntry) => models.download(entry)));
