import { listen } from '../../storage/tab-messages';

const KEY = 'reviewer';

/** Who reviews in this browser. Without a name, reviews are the unnamed reviewer's. */
class Reviewer {
  name = $state(localStorage.getItem(KEY) ?? '');

  constructor() {
    listen(({ about }) => about === 'erasing' && this.rename(''));
  }

  rename(name: string): void {
    this.name = name.trim().slice(0, 60);
    if (this.name) localStorage.setItem(KEY, this.name);
    else localStorage.removeItem(KEY);
  }
}

export const reviewer = new Reviewer();
