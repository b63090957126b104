// Where the page and its tables were scrolled to, so that Back returns to the same place.
const PLACES_KEPT = 100;
/** A screen may take this long to load and grow to its old height. */
const PATIENCE_MS = 2000;

const places = new Map<string, number>();

export function rememberScroll(key: string, top: number): void {
  places.delete(key);
  places.set(key, top);
  if (places.size > PLACES_KEPT) places.delete(places.keys().next().value as string);
}

export const recallScroll = (key: string): number => places.get(key) ?? 0;

/** Scrolls the page as soon as it is long enough. Gives the function that calls this off. */
export function scrollPageTo(top: number): () => void {
  const observer = new ResizeObserver(() => scrollTo(0, top));
  const stop = (): void => observer.disconnect();
  scrollTo(0, top);
  if (!top) return stop;
  observer.observe(document.body);
  const signal = AbortSignal.timeout(PATIENCE_MS);
  signal.onabort = stop;
  for (const type of ['wheel', 'pointerdown', 'keydown']) addEventListener(type, stop, { signal });
  return stop;
}
