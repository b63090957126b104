import { appendFileSync, cpSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { EMBEDDER } from '../../src/models/catalogue';
import { hubFile, mockHub, SPOILERS } from '../support/mock-hub';
import { files } from '../support/models';
import { listening, ROOT, scratch } from '../support/processes';
import { depotRows } from '../support/rows';
import { staticHost } from '../support/static-host';
import { expect, test } from './fixtures';

test.use({ serviceWorkers: 'allow' });

const MARK = 'qz7marked';
const marked = depotRows(2).map((row) => ({
  ...row,
  question: `${MARK} ${row.question}`,
  answer: `${row.answer} ${MARK} is near.`,
  [MARK]: MARK,
}));

const asHub = (app) =>
  app.context.route('https://huggingface.co/**', (route) =>
    route.fulfill({ path: hubFile(route.request().url()), headers: { 'access-control-allow-origin': '*' } }),
  );

for (const host of ['the local server', 'a static host']) {
  test(`on ${host}, a journey sends no data, and a worker cannot reach another origin`, async ({ open, using }) => {
    const isStatic = host === 'a static host';
    const app = await open(isStatic ? { url: using(await staticHost()).url } : {});
    const requests = [];
    app.context.on('request', (request) => requests.push(request));
    await asHub(app);

    await app.bring(marked, `${MARK}.jsonl`);
    await app.evaluate(isStatic ? ['semantic_similarity'] : undefined);
    await app.finished();
    await app.page.getByLabel('Search the rows').fill(MARK);
    expect((await app.exported('Web page')).text).toContain(MARK);
    await app.page.locator('tr.row a').first().click();
    await app.page.getByLabel('Comment').fill(MARK);

    const sent = requests.map(
      (request) => `${request.url()} ${JSON.stringify(request.headers())} ${request.postData()}`,
    );
    expect(sent.filter((text) => text.includes(MARK))).toEqual([]);
    // Workers' requests are among those seen.
    expect(sent.some((text) => text.includes('.wasm'))).toBe(true);
    const outside = requests.filter(
      (request) => !request.url().replace('blob:', '').startsWith(new URL(app.url).origin),
    );
    expect(outside.map((request) => request.url().split('/resolve/')[0])).toEqual(
      isStatic ? Array(4).fill(`https://huggingface.co/${EMBEDDER.repo}`) : [],
    );

    let reached = 0;
    const other = using(
      await listening(
        createServer((_, response) =>
          response.writeHead(200, { 'cross-origin-resource-policy': 'cross-origin' }).end(String(++reached)),
        ),
      ),
    );
    const attempt = (url) =>
      fetch(url, { mode: 'no-cors' }).then(
        () => 'sent',
        () => 'blocked',
      );

    expect([
      await app.worker.evaluate(attempt, other.url),
      await app.page.evaluate(attempt, other.url),
      reached,
    ]).toEqual(['blocked', 'blocked', 0]);
    // A page with no policy does get through.
    await app.page.goto(other.url);
    expect(await app.page.evaluate(attempt, other.url)).toBe('sent');
  });
}

test('with the network off and the server stopped, a cold start evaluates a new file', async ({ open }) => {
  const app = await open();
  await app.go('models');
  await app.sees('Not ready offline.');
  for (const name of ['Standard checker', 'English embedder'])
    await app.page.getByRole('article', { name }).getByText('Store in this browser').click();
  await app.sees(/^Ready offline/);
  await app.context.close();
  await app.server.stop();

  await app.launch({ offline: true });
  await app.bring(depotRows(3));
  await app.evaluate();
  await app.finished();
  await app.sees('1 of 3 answers was flagged');
});

for (const [fault, spoil] of Object.entries(SPOILERS)) {
  test(`a download that is ${fault} is not kept, and a retry mends it`, async ({ open, using }) => {
    const [hub, folder] = [using(await mockHub()), scratch()];
    using({ stop: folder.remove });
    hub.spoil = spoil;
    const app = await open({ args: ['--models', folder()], env: { HF_ENDPOINT: hub.url, no_proxy: '127.0.0.1' } });
    await app.go('models');
    const card = app.page.getByRole('article', { name: 'English embedder' });
    await card.getByRole('button', { name: 'Download' }).click();
    await expect(card).toContainText(/Not downloaded.*could not be downloaded/s);
    expect((await (await fetch(`${app.url}api/config`)).json()).stored).toEqual([]);
    hub.spoil = undefined;
    await card.getByText('Try again').click();
    await card.getByText('Verify').click();
    await expect(card).toContainText('Every file has the right hash.');
  });
}

test('a static host that isolates the page can still download a model', async ({ open, using }) => {
  const isolating = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };
  const app = await open({ url: using(await staticHost(undefined, isolating)).url });
  await asHub(app);
  await app.go('models');
  expect(await app.page.evaluate(() => crossOriginIsolated)).toBe(true);
  await app.page.getByRole('article', { name: 'English embedder' }).getByRole('button', { name: 'Download' }).click();
  await app.press('Verify');
  await app.sees('Every file has the right hash.');
});

test('an update waits for consent, and spares a model that came from a folder', async ({ open, using }) => {
  const site = scratch();
  using({ stop: site.remove });
  cpSync(join(ROOT, 'dist/app'), site(), { recursive: true });
  const app = await open({ url: using(await staticHost(site())).url });
  await app.go('models');
  await app.choose('Add from a folder', files.pathOf(EMBEDDER.id, ''));
  await app.sees(/in this\s+browser: Standard checker\.$/);

  appendFileSync(site('index.html'), '<p>Second edition</p>');
  site('service.js', readFileSync(site('service.js'), 'utf8').replace(/\b[\da-f]{16}\b/g, 'second'));
  await app.page.reload();
  await app.page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await app.sees('A new version of Chambers is ready');
  await expect(app.page.getByText('Second edition')).toHaveCount(0);
  await app.press('Update and reload');
  await app.sees('Second edition');
  await app.press('Verify');
  await app.sees('Every file has the right hash.');
});
