// Takes the README's picture from the demo.
import { App } from '../tests/support/app';

const app = await new App().start({ viewport: { width: 1200, height: 790 }, deviceScaleFactor: 1.5 });
await app.link('Open the demo').click();
await app.press('Next');
await app.press('Next');
await app.press('End the tour');
await app.page.reload();
await app.page.getByRole('heading', { name: 'Answer', exact: true }).waitFor();
await app.page.evaluate(() => scrollTo(0, 0));
await app.page.screenshot({ path: 'docs/screenshot.png' });
await app.stop();
