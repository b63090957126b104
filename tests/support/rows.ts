import { range } from '../../src/core/lists';

/** Rows that all differ, so that none is answered from the cache. Every third answer has a wrong number. */
export const depotRows = (count) =>
  range(count).map((index) => ({
    id: `d${index}`,
    question: `When does depot ${index + 100} open?`,
    answer: `Depot ${index + 100} opens at ${index % 3 ? 7 : 11} in the morning.`,
    contexts: [`Depot ${index + 100} opens at 7 in the morning, and shuts at noon.`, 'Parcels are weighed on arrival.'],
    reference: 'At 7 in the morning.',
  }));
