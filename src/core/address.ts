/** Where `chambers serve` listens unless it is told otherwise. A browser keeps the data of each port apart. */
export const USUAL_PORT = 4747;
