import { listen } from '../../storage/tab-messages';
import { forget, recall, remember } from './tab-memory';

/** Text or settings that have not been saved. They outlive their screen and a reload. */
export class Draft<T> {
  value: T;
  private blank: string;

  constructor(key: string, blank: T) {
    this.blank = JSON.stringify(blank);
    this.value = $state(recall<T>(key) ?? (JSON.parse(this.blank) as T));
    $effect.root(() => {
      $effect(() => (this.isChanged ? remember(key, this.value) : forget(key)));
    });
  }

  get isChanged(): boolean {
    return JSON.stringify(this.value) !== this.blank;
  }

  startFrom(blank: T): void {
    this.blank = JSON.stringify(blank);
    this.discard();
  }

  discard(): void {
    this.value = JSON.parse(this.blank) as T;
  }
}

const drafts = new Map<string, Draft<unknown>>();
listen(({ about }) => about === 'erasing' && drafts.forEach((draft) => draft.discard()));

/** The draft of this name. One in which nothing has been written starts from `blank`. */
export function draftOf<T>(name: string, blank: T): Draft<T> {
  const earlier = drafts.get(name) as Draft<T> | undefined;
  if (earlier && !earlier.isChanged) earlier.startFrom(blank);
  const draft = earlier ?? new Draft(`draft ${name}`, blank);
  drafts.set(name, draft);
  return draft;
}
