import { unique } from './lists';

/** Where `chambers serve` listens unless it is told otherwise. A browser keeps the data of each port apart. */
export const USUAL_PORT = 4747;
const PORTS_NAMED = 3;

/** Where else this browser may hold work, in words; empty if nowhere. `origin` may be 127.0.0.1, whose data is kept apart too. */
export function otherAddresses(origin: string, earlierPorts: readonly number[] = []): string {
  const others = unique([...earlierPorts, USUAL_PORT]).map((port) => `http://localhost:${port}/`);
  return others
    .filter((address) => address !== `${origin}/`)
    .slice(0, PORTS_NAMED)
    .join(' or ');
}
