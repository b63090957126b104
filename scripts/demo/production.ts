// Two weeks of the demo's traffic. Each row is an answer of one of its two versions, with that answer's scores.
import { sha256 } from '../../src/core/hash';
import { range } from '../../src/core/lists';
import { randomFrom, rowOrder } from '../../src/evaluation/order';
import { describeDataset } from '../../src/import/dataset';
import { metricById } from '../../src/metrics';

const DAYS = 14;
/** From this day on, one channel is served by version 1 again. */
const SLIP = { day: 9, channel: 'kiosk' };
const CHANNELS = ['website', 'app', 'kiosk', 'kiosk'];

export async function productionOf(first, second) {
  const random = randomFrom(1);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const metrics = second.run.setup.metrics.filter(({ id }) => !metricById(id).needs.includes('reference'));
  // Each day, every question is asked once or twice.
  const asked = range(DAYS).flatMap((day) =>
    rowOrder(second.rows.length, day).flatMap((question, place) =>
      range(pick([1, 2])).map((again) => ({ day, question, minute: 14 * place + 7 * again })),
    ),
  );
  const rows = asked.map(({ day, question, minute }, row) => {
    const channel = pick(CHANNELS);
    const { sample, cells } = (day >= SLIP.day && channel === SLIP.channel ? first : second).rows[question];
    const time = new Date(Date.UTC(2025, 5, 2 + day, 7, minute)).toISOString();
    return {
      sample: { ...sample, id: `log-${row + 1}`, reference: undefined, extra: { ...sample.extra, channel, time } },
      cells: Object.fromEntries(metrics.map(({ id }) => [id, cells[id]])),
    };
  });
  const samples = rows.map(({ sample }) => sample);
  const described = await describeDataset(new Blob([JSON.stringify(samples)]), 'ferry-assistant-logs.json', {
    samples,
    mapping: {},
  });
  const id = `demo-logs-${(await sha256(JSON.stringify(rows))).slice(0, 8)}`;
  const run = {
    ...second.run,
    id,
    datasetId: id,
    dataHash: described.file.sha256,
    name: 'Ferry assistant, two weeks of logs',
    assistant: 'Ferry assistant in production',
    setup: { ...second.run.setup, metrics },
    createdAt: described.createdAt,
    size: rows.length,
    topics: undefined,
  };
  return { dataset: { ...described, id, name: 'Demo: fictional ferry logs' }, run, rows };
}
