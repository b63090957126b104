/** Remembers the latest `size` results, so that the metrics of one row analyse each text once. */
export function remembered<T>(compute: (text: string) => T, size = 256): (text: string) => T {
  const results = new Map<string, T>();
  return (text) => {
    const result = results.get(text) ?? compute(text);
    results.delete(text);
    results.set(text, result);
    if (results.size > size) results.delete(results.keys().next().value as string);
    return result;
  };
}
