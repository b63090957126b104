export type Query = Record<string, string | number | undefined>;

export function address(path: string, query: Query = {}): string {
  const entries = Object.entries(query).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, String(value)]],
  );
  return `#/${path}${entries.length ? `?${new URLSearchParams(entries)}` : ''}`;
}

/** The address in the location's hash. Browsers may sync history to other machines, so it never holds users' text. */
class Route {
  private hash = $state(location.hash);
  /** What was typed into a search box. It is kept with the history entry, outside the address. */
  search = $state(typeof history.state === 'string' ? history.state : '');

  readonly path = $derived(this.hash.replace(/^#\/?|\?.*/g, ''));
  readonly parts = $derived(this.path.split('/'));
  readonly query: Record<string, string | undefined> = $derived(
    Object.fromEntries(new URLSearchParams(this.hash.split('?')[1])),
  );

  /** Whether this address was reached by Back or Forward. */
  isRevisit = false;

  constructor() {
    history.scrollRestoration = 'manual';
    this.setSearch(this.search);
    addEventListener('popstate', () => {
      const [, runBefore] = this.parts;
      // Every entry that has been visited holds its search.
      this.isRevisit = typeof history.state === 'string';
      this.hash = location.hash;
      // A link that stays within a run keeps the search.
      this.setSearch(
        typeof history.state === 'string' ? history.state : this.parts[1] === runBefore ? this.search : '',
      );
    });
  }

  setSearch(text: string): void {
    history.replaceState((this.search = text), '');
  }

  go(to: string): void {
    location.hash = to;
  }

  /** Goes on without leaving the present address in the history. */
  replace(to: string): void {
    location.replace(to);
  }

  /** The present address with some of its query changed. */
  with(change: Query): string {
    return address(this.path, { ...this.query, ...change });
  }

  /** A whole number in the query. */
  number(name: string): number | undefined {
    return /^\d+$/.test(this.query[name] ?? '') ? Number(this.query[name]) : undefined;
  }
}

export const route = new Route();
