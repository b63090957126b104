const MOST_RESULTS = 4096;

/** For names and paths, which are few and are looked up millions of times. Keeping their order of use would cost more than it spares. */
export function cached<T>(compute: (text: string) => T): (text: string) => T {
  const results = new Map<string, T>();
  return (text) => {
    let result = results.get(text);
    if (result !== undefined) return result;
    if (results.size >= MOST_RESULTS) results.clear();
    results.set(text, (result = compute(text)));
    return result;
  };
}
