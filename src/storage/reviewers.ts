import { underReviewers } from '../core/review';
import { asOne, idsOf, isSamePerson, namesakeIn, newReviewer, tidyName, type Reviewer } from '../core/reviewer';
import { database, existing, write, type Writing } from './database';
import { announce } from './tab-messages';

/** `own` reviews in this browser. `nameless` holds the reviews that were given without a name before reviewers had ids. */
type Role = 'own' | 'nameless';

/** The stored reviewers, within one transaction on their store, the settings and the reviews. */
export class Roster {
  /** Whether a record has changed of which stored reviews hold a copy. */
  private isAltered = false;

  private constructor(
    private readonly tx: Writing,
    public all: Reviewer[],
  ) {}

  static async of(tx: Writing): Promise<Roster> {
    return new Roster(tx, await tx.objectStore('reviewers').getAll());
  }

  byId(id: unknown): Reviewer | undefined {
    return this.all.find((reviewer) => idsOf(reviewer).some((own) => own === id));
  }

  readonly present = (reviewer: Reviewer): Reviewer => this.byId(reviewer.id) ?? reviewer;

  /** Takes in what a record says of a person, and gives their record as it is now. */
  async enrol(reviewer: Reviewer): Promise<Reviewer> {
    const [store, known] = [this.tx.objectStore('reviewers'), this.all.filter((one) => isSamePerson(one, reviewer))];
    const present = known.reduce(asOne, asOne(reviewer, reviewer));
    if (known.length === 1 && JSON.stringify(present) === JSON.stringify(known[0])) return present;
    this.isAltered ||= known.length > 0;
    this.all = [...this.all.filter((one) => !known.includes(one)), present];
    await Promise.all([...known.map(({ id }) => store.delete(id)), store.put(present)]);
    return present;
  }

  async inRole(role: Role): Promise<Reviewer | undefined> {
    return this.byId(await this.tx.objectStore('settings').get(`${role} reviewer`));
  }

  async appoint(role: Role, reviewer: Reviewer): Promise<Reviewer> {
    const present = await this.enrol(reviewer);
    await this.tx.objectStore('settings').put(present.id, `${role} reviewer`);
    return present;
  }

  /** Whoever has the role; `candidate` gets it if nobody has. */
  async filled(role: Role, candidate = newReviewer()): Promise<Reviewer> {
    return (await this.inRole(role)) ?? this.appoint(role, candidate);
  }

  /** Brings the stored reviews up to date with new names and joins. */
  async finish(): Promise<void> {
    if (!this.isAltered) return;
    const store = this.tx.objectStore('reviews');
    await Promise.all((await store.getAll()).map((review) => store.put(underReviewers(review, this.present))));
  }
}

export async function listReviewers(): Promise<{ all: Reviewer[]; own?: Reviewer }> {
  const tx = (await database()).transaction(['reviewers', 'settings']);
  const [all, ownId] = await Promise.all([
    tx.objectStore('reviewers').getAll(),
    tx.objectStore('settings').get('own reviewer'),
  ]);
  return { all, own: all.find((reviewer) => idsOf(reviewer).some((id) => id === ownId)) };
}

async function change<T>(work: (roster: Roster) => Promise<T>): Promise<T> {
  const result = await write(['reviewers', 'settings', 'reviews'], async (tx) => {
    const roster = await Roster.of(tx);
    const done = await work(roster);
    await roster.finish();
    return done;
  });
  announce({ about: 'reviewers' });
  return result;
}

/** A new name outranks the last, even one from a machine whose clock is ahead. */
const renamed = (reviewer: Reviewer, name: string): Reviewer => ({
  ...reviewer,
  name: tidyName(name),
  namedAt: Math.max(Date.now(), reviewer.namedAt + 1),
});

const called = (roster: Roster, name: string): Reviewer => namesakeIn(roster.all, name) ?? newReviewer(name);

export const renameReviewer = (id: string, name: string): Promise<Reviewer> =>
  change((roster) => roster.enrol(renamed(existing(roster.byId(id), 'reviewer'), name)));

/** Names whoever reviews in this browser. One who has not begun, and gives a known reviewer's name, is that reviewer. */
export const nameOwnReviewer = (name: string, newcomer = newReviewer()): Promise<Reviewer> =>
  change(async (roster) => {
    const own = await roster.inRole('own');
    return roster.appoint('own', own ? renamed(own, name) : (namesakeIn(roster.all, name) ?? renamed(newcomer, name)));
  });

/** From now on, this browser's reviews are those of the reviewer of this name, who may be new. */
export const reviewUnderName = (name: string): Promise<Reviewer> =>
  change((roster) => roster.appoint('own', called(roster, name)));

export const reviewAs = (id: string): Promise<Reviewer> =>
  change((roster) => roster.appoint('own', existing(roster.byId(id), 'reviewer')));

/** The reviewer of this name, who may be new. */
export const reviewerCalled = (name: string): Promise<Reviewer> =>
  change((roster) => roster.enrol(called(roster, name)));

/** Makes one reviewer of two, under the first one's name if it has any. */
export const joinReviewers = (keptId: string, otherId: string): Promise<Reviewer> =>
  change((roster) => {
    const [kept, other] = [existing(roster.byId(keptId), 'reviewer'), existing(roster.byId(otherId), 'reviewer')];
    return roster.enrol(renamed(asOne(kept, other), kept.name || other.name));
  });
