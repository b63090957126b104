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

/** A day's log, in conversations of two turns. One reply in 50 leaks an address and, on a bad day, two in five of the kiosk's. */
export const dayOfLogs = (day, size, isBad = false) =>
  Array.from({ length: size }, (_, row) => ({
    id: `${day}-${row}`,
    conversation_id: `${day}-c${row >> 1}`,
    time: new Date(Date.UTC(2025, 2, day) + (row / size) * 86_400_000).toISOString(),
    channel: row % 5 === 1 ? 'kiosk' : 'web',
    question: `Where is parcel ${day}-${row}?`,
    answer:
      row % 50 === 0 || (isBad && [1, 11].includes(row % 25))
        ? `It went to driver${row}@mailbox.org.`
        : `It is in bay ${row % 40}.`,
  }));
