import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { App } from '../tests/support/app';

const run = promisify(execFile);

export async function seconds(work) {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Runs a script in peers/ with the Python named by $PYTHON. */
export async function peer(script, ...args) {
  return (
    await run(process.env.PYTHON ?? 'python3', [fileURLToPath(new URL(`peers/${script}`, import.meta.url)), ...args])
  ).stdout;
}

/** Samples the resident memory of the largest of some processes. The result stops it, and gives the peak in MB. Needs `ps`. */
export function watchMemory(idsOf) {
  let peak = 0;
  const look = async () => {
    const { stdout } = await run('ps', ['-o', 'rss=', '-p', (await idsOf()).join()]);
    peak = Math.max(peak, ...stdout.split('\n').map(Number));
  };
  const timer = setInterval(() => look().catch(() => {}), 250);
  return () => (clearInterval(timer), Math.round(peak / 1000));
}

export async function inFreshApp(work) {
  const app = await new App().start();
  await app.page.evaluate(async () => void (await navigator.serviceWorker.ready));
  return work(app).finally(() => app.stop());
}

/** What some work in the app costs: its time, the tab's peak memory with its workers, and the page's longest stall. */
export async function inTab({ context, page }, work) {
  const session = await context.browser().newBrowserCDPSession();
  const tabs = async () =>
    (await session.send('SystemInfo.getProcessInfo')).processInfo.flatMap(({ type, id }) =>
      type === 'renderer' ? [id] : [],
    );
  await page.evaluate(() => {
    globalThis.stalls = [];
    new PerformanceObserver((list) =>
      globalThis.stalls.push(...list.getEntries().map(({ duration }) => duration)),
    ).observe({ type: 'longtask' });
  });
  const peak = watchMemory(tabs);
  const time = await seconds(work);
  const stall = await page.evaluate(() => Math.max(0, ...globalThis.stalls));
  return { time, memory: `${peak()} MB`, stall: stall ? `${Math.round(stall)} ms` : 'under 50 ms' };
}
