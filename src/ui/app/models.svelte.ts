import { bytes } from '../../analysis/words';
import { Halt } from '../../core/errors';
import { sum } from '../../core/lists';
import { CHECKER_NAMES, type CheckerName } from '../../core/ports';
import type { Setup } from '../../core/run';
import { portsNeeded } from '../../evaluation/plan';
import { storedModels } from '../../models/browser/files';
import { offersInFolder } from '../../models/browser/folder';
import { offerFromHub } from '../../models/browser/hub-frame';
import { install, type Offer } from '../../models/browser/install';
import { findHost, offerFromServer, type Host } from '../../models/browser/local-server';
import { CATALOGUE, CHECKERS, judgesIn, type ModelEntry } from '../../models/catalogue';
import { inspectGpu, precisionFor, recommendedJudge, type Gpu } from '../../models/device';
import { entryOf, type Manifest, type Transfer } from '../../models/files';
import { SERVER_JUDGE } from '../../models/server-api';
import { hasher } from './data-work';
import { BASE } from './files';
import type { Doing } from './task.svelte';

/** What this machine has, and can get. */
class Models {
  host = $state.raw<Host>();
  gpu = $state.raw<Gpu>();
  stored = $state.raw<Manifest[]>([]);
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

  async refresh(): Promise<void> {
    [this.host, this.gpu, this.stored] = await Promise.all([findHost(BASE), this.gpu ?? inspectGpu(), storedModels()]);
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

  /** The checker to offer. A machine that has only the fast one goes on with it, since it may have no network. */
  checkerFor(suited: CheckerName): CheckerName {
    const atHand = CHECKER_NAMES.filter((name) => this.isAtHand(CHECKERS[name].id));
    return atHand.join() === 'fast' ? 'fast' : suited;
  }

  missingFor(setup: Setup): ModelEntry[] {
    const ids = { entailer: setup.checker && CHECKERS[setup.checker].id, embedder: setup.embedder, judge: setup.judge };
    return portsNeeded(setup).flatMap(
      (port) => [...this.entries, ...CATALOGUE].find(({ id }) => id === ids[port] && !this.has(id)) ?? [],
    );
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
    await this.refresh();
  }

  async download(entry: ModelEntry, doing: Doing): Promise<void> {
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

  async ensure(setup: Setup, doing: Doing): Promise<void> {
    await this.refresh();
    for (const entry of this.missingFor(setup)) await this.download(entry, doing);
  }

  async addFolder(files: readonly File[], doing: Doing): Promise<void> {
    for (const offer of await offersInFolder(files, hasher(doing))) {
      await this.keep(offer, 'Copying', doing);
      if (offer.model.role === 'judge') this.picked = offer.model.id;
    }
  }
}

const progressOf = (what: string, { loaded, total }: Transfer) => ({
  stage: `${what}: ${bytes(loaded)} of ${bytes(total)}`,
  share: loaded / total,
});

export const models = new Models();
void models.refresh();
