export type Queue = <T>(work: () => Promise<T>) => Promise<T>;

/** Runs work in the order in which it is given, with at most `width` pieces under way. */
export function queueOf(width: number): Queue {
  const waiting: (() => void)[] = [];
  let running = 0;
  return async (work) => {
    if (running < width) running++;
    else await new Promise<void>((resolve) => waiting.push(resolve));
    try {
      return await work();
    } finally {
      const next = waiting.shift();
      if (next) next();
      else running--;
    }
  };
}
