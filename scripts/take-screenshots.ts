// Takes the manual's pictures from the demo and the example file.
import { App } from '../tests/support/app';

const app = await new App().start({ viewport: { width: 1200, height: 790 } });

async function picture(name, text) {
  await app.sees(text);
  await app.page.evaluate(() => (document.activeElement.blur(), scrollTo(0, 0)));
  await app.page.mouse.move(0, 0);
  await app.page.screenshot({ path: `docs/pictures/${name}.png` });
}

await app.press('Try a small example');
await picture('columns', 'The first rows');
await app.press('Continue');
await picture('setup', 'How should it check?');

await app.go('');
await app.link('Open the demo').click();
await app.press('Next');
await app.press('Next');
await app.press('End the tour');
await picture('evidence', 'likely to be supported');

const [first, second, chats] = (await app.stored('runs')).map(({ id }) => id);
for (const [name, path, text] of [
  ['results', `run/${first}`, 'How sure is this?'],
  ['conversation', `run/${chats}/row/2?show=unbacked_action`, 'Edit and check again'],
  ['comparison', `compare?runs=${first},${second}`, 'Closest source'],
  ['review', `run/${first}/review`, 'Do you agree about this sentence?'],
  ['models', 'models', /ready offline/i],
]) {
  await app.go(path);
  await picture(name, text);
}
await app.stop();
