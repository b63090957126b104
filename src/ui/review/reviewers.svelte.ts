import { distinctNames, isSamePerson, nameOf, newReviewer, type Reviewer } from '../../core/reviewer';
import { listReviewers, reviewUnderName } from '../../storage/reviewers';
import { listen } from '../../storage/tab-messages';

/** Where database 2 left the reviewer's name. */
const FORMER_NAME = 'reviewer';

/** The people who have reviewed, kept current with every tab's changes. */
class Reviewers {
  all = $state.raw<Reviewer[]>([]);
  /** Who reviews in this browser. Until their first review or name, they are not stored. */
  own = $state.raw(newReviewer());
  /** Counts the times that somebody else has taken over, as against a new name or a join. */
  handovers = $state(0);
  readonly loading = this.load();
  private readonly names = $derived(distinctNames(this.all));

  constructor() {
    listen(({ about }) => about === 'reviewers' && void this.refresh());
  }

  private async load(): Promise<void> {
    const name = localStorage.getItem(FORMER_NAME);
    if (name) await reviewUnderName(name);
    localStorage.removeItem(FORMER_NAME);
    await this.refresh();
  }

  async refresh(): Promise<void> {
    const { all, own } = await listReviewers();
    const wasErased = !own && this.all.includes(this.own);
    this.all = all.sort((a, b) => a.name.localeCompare(b.name));
    const next = own ?? (wasErased ? newReviewer() : this.own);
    if (!isSamePerson(next, this.own)) this.handovers++;
    this.own = next;
  }

  /** A reviewer's record as it is now, after any renaming and joining. */
  present(reviewer: Reviewer): Reviewer {
    return this.all.find((one) => isSamePerson(one, reviewer)) ?? reviewer;
  }

  nameOf(reviewer: Reviewer): string {
    return this.names.get(this.present(reviewer).id) ?? nameOf(reviewer);
  }
}

export const reviewers = new Reviewers();
// The library shows why a database cannot be opened.
reviewers.loading.catch(() => undefined);
