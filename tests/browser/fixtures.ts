import { test as base, expect } from '@playwright/test';
import { App } from '../support/app';
import { mockJudge } from '../support/mock-judge';

export { expect };

export const test = base.extend({
  /** The service worker copies the whole app into each new profile. Tests that are about it, or about requests, allow it. */
  serviceWorkers: 'block',

  /** Gives back what it is given, and stops it when the test ends. */
  // eslint-disable-next-line no-empty-pattern
  async using({}, use) {
    const running = [];
    await use((thing) => (running.push(thing), thing));
    for (const thing of running.toReversed()) await thing.stop();
  },

  /** Opens the app. An error that the page does not catch fails the test. */
  async open({ using, serviceWorkers }, use) {
    const apps = [];
    await use((options) => using(apps[apps.push(new App()) - 1]).start({ serviceWorkers, ...options }));
    expect(apps.flatMap(({ errors }) => errors)).toEqual([]);
  },

  /** Opens the app with a mock judge on a server. */
  async openJudged({ open, using }, use) {
    await use(async (mockOptions = {}, args = []) => {
      const mock = using(await mockJudge(mockOptions));
      return { mock, app: await open({ args: ['--judge-url', mock.url, ...args] }) };
    });
  },
});
