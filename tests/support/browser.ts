import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

/** The headless shell is the same engine with no window to draw, and starts sooner. */
const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  ...['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].map((name) =>
    join(process.env[name] ?? '', 'Google/Chrome/Application/chrome.exe'),
  ),
];
const QUIET = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
];
/** Without a graphics device, this gives a software adapter. */
const WEBGPU = ['--enable-unsafe-webgpu', '--disable-gpu-watchdog'];

const onPath = (names) =>
  (process.env.PATH ?? '').split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));

export const findFirefox = () =>
  [
    process.env.FIREFOX_PATH ?? '',
    ...onPath(['firefox-esr', 'firefox']),
    '/Applications/Firefox.app/Contents/MacOS/firefox',
  ].find(existsSync);

export function findChrome() {
  const found = [process.env.CHROME_PATH ?? '', ...onPath(NAMES), ...PLACES, chromium.executablePath()].find(
    existsSync,
  );
  if (!found) throw new Error('The tests need Chrome or Chromium. Install one, or set CHROME_PATH.');
  return found;
}

/** The profile is on disk, since a private window has no room for the models. */
export function launch(profile, { webgpu = false, args = [], ...options } = {}) {
  return chromium.launchPersistentContext(profile, {
    executablePath: findChrome(),
    args: [...QUIET, ...(webgpu ? WEBGPU : []), ...args],
    viewport: { width: 1280, height: 860 },
    reducedMotion: 'reduce',
    ...options,
  });
}
