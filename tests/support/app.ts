import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect } from '@playwright/test';
import { launch } from './browser';
import { jsonLines, scratch, serve } from './processes';

/** The app in a browser with a profile of its own, driven as a user would. */
export class App {
  path = scratch();
  errors = [];

  /** Starts a local server, unless `url` names another host. */
  async start({ url = undefined, args = [], env = {}, ...options } = {}) {
    this.server = url ? undefined : await serve(args, { env });
    this.url = url ?? this.server.url;
    await this.launch(options);
    return this;
  }

  async launch(options = {}) {
    this.context = await launch(this.path('profile'), options);
    // tsx wraps functions in this helper, also those that are sent to the page.
    await this.context.addInitScript('globalThis.__name = (value) => value');
    this.context.setDefaultTimeout(60_000);
    this.context.on('weberror', (event) => this.errors.push(event.error().message));
    await this.newTab();
  }

  async newTab(hash = '') {
    this.page = await this.context.newPage();
    await this.page.goto(this.url + hash);
  }

  async stop() {
    await this.context?.close();
    await this.server?.stop();
    this.path.remove();
  }

  go = (path) => this.page.goto(`${this.url}#/${path}`);
  button = (name) => this.page.getByRole('button', { name, exact: true });
  link = (name) => this.page.getByRole('link', { name, exact: true });
  press = (name) => this.button(name).click();
  sees = (text) => expect(this.page.getByText(text).first()).toBeVisible();

  /** The newest of the app's own workers, as against the threads that a runtime starts. */
  get worker() {
    return this.page.workers().findLast((worker) => worker.url().startsWith('blob:'));
  }

  get hash() {
    return new URL(this.page.url()).hash;
  }

  async choose(button, files) {
    const [chooser] = await Promise.all([
      this.page.waitForEvent('filechooser'),
      (button.click ? button : this.button(button)).click(),
    ]);
    await chooser.setFiles(files);
  }

  /** Drops files on whatever screen is open. */
  drop(...paths) {
    return this.page.evaluate(
      (files) => {
        const dataTransfer = new DataTransfer();
        for (const [name, bytes] of files) dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
        document
          .querySelector('main')
          .dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
      },
      paths.map((path) => [basename(path), [...readFileSync(path)]]),
    );
  }

  /** Takes rows, or a file, as far as the set-up screen. */
  async bring(rows, name = 'rows.jsonl') {
    await this.go('');
    await this.choose('Choose a file', Array.isArray(rows) ? this.path(name, jsonLines(rows)) : rows);
    await this.press('Continue');
    await this.sees('What do you want to find out?');
  }

  async pick(metrics) {
    await this.page.getByText(/^All metrics/).click();
    for (const box of await this.page.locator('.groups input:enabled').all())
      await box.setChecked(metrics.includes(await box.inputValue()));
  }

  async allowFailedJudge() {
    await this.page.locator('[name=checker][value=judge]').check();
    const box = this.page.getByLabel('Score even if the judge fails its check');
    if (!(await box.isVisible())) await this.page.getByText('How the judge is asked').click();
    await box.check();
  }

  /** Starts a run from the set-up screen, and gives its id. */
  async evaluate(metrics?, checker?, model?) {
    if (metrics) await this.pick(metrics);
    if (checker) await this.page.locator(`[name=checker][value=${checker}]`).check();
    if (model) await this.page.locator(`[name=model][value=${model}]`).check();
    await this.press(/evaluate$/i);
    await this.page.waitForURL(/#\/run\//);
    return this.hash.split('/')[2];
  }

  /** Every value in one of the database's stores. */
  stored(name) {
    return this.page.evaluate(async (name) => {
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const db = await done(indexedDB.open('chambers'));
      return done(db.transaction(name).objectStore(name).getAll()).finally(() => db.close());
    }, name);
  }

  async finished() {
    const newest = async () => (await this.stored('runs')).sort((a, b) => b.createdAt - a.createdAt)[0];
    await expect
      .poll(async () => (await newest()).state, { timeout: 1_800_000, intervals: [300, 300, 300, 700] })
      .toMatch(/finished|halted/);
    expect((await newest()).fault).toBeUndefined();
    await expect(this.page.getByRole('region', { name: 'Progress of the run' })).toBeHidden();
  }

  scoredRows = (count) =>
    expect
      .poll(async () => (await this.stored('values')).length, { intervals: [50, 50, 50, 100, 100, 250] })
      .toBeGreaterThanOrEqual(count);

  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.press(button)]);
    const path = this.path(download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  async exported(format) {
    await this.press('Export');
    const path = await this.download(format);
    await this.press('Close');
    return { path, text: readFileSync(path, 'utf8') };
  }

  async demo() {
    await this.link('Open the demo').click();
    await this.press('End the tour');
    return this.hash.split('/')[2];
  }
}
