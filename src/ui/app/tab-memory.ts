// What this tab remembers across a reload. It goes when the tab is closed.
import { listen } from '../../storage/tab-messages';

listen(({ about }) => about === 'erasing' && sessionStorage.clear());

export const recall = <T>(key: string): T | undefined =>
  (JSON.parse(sessionStorage.getItem(key) ?? 'null') as T) ?? undefined;

export const forget = (key: string): void => sessionStorage.removeItem(key);

export const rememberedKeys = (prefix: string): string[] =>
  Object.keys(sessionStorage).filter((key) => key.startsWith(prefix));

export function remember(key: string, value: unknown): void {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // It is too large for the tab's few megabytes. An older version must not come back in its place.
    forget(key);
  }
}
