// Playwright drives only its own build of Firefox; Puppeteer drives the one that people have.
import { expect } from '@playwright/test';
import puppeteer from 'puppeteer-core';
import { findFirefox } from '../../web/tools/browsers.mjs';
import { fourHeaders, iframe, test } from './hosts.js';

const executablePath = findFirefox();
test.skip(!executablePath, 'there is no Firefox: install it, or set FIREFOX_PATH');

let firefox;
test.beforeAll(async () => {
  firefox = await puppeteer.launch({ browser: 'firefox', executablePath, timeout: 80_000 });
});
test.afterAll(() => firefox?.close());

async function expectShown(url, pick, expected) {
  const page = await firefox.newPage();
  await page.setViewport({ width: 1200, height: 800 });
  await page.goto(url);
  const look = () => ({
    state: document.documentElement.dataset.state,
    clock: document.documentElement.dataset.clock,
    drawn: Boolean(document.querySelector('.picture svg *, .picture canvas')),
    text: document.body.innerText,
  });
  // The page may be reloading.
  const shown = async () =>
    pick(page)
      ?.evaluate(look)
      .catch(() => undefined);
  await expect.poll(shown).toMatchObject({ state: 'finished', drawn: true, ...expected });
  await page.close();
}

const top = (page) => page;
const framed = (page) => page.frames()[1];

test('the top page has threads with the headers', async ({ hosts }) => {
  const app = await hosts.app({ headers: fourHeaders });
  await expectShown(`${app.url}?src=two-threads.json`, top, { clock: 'real' });
});

test('the top page has threads through the service worker', async ({ hosts }) => {
  const app = await hosts.app();
  await expectShown(`${app.url}?src=two-threads.json`, top, { clock: 'real' });
});

test('an embed is simulated, and offers real threads', async ({ hosts }) => {
  const app = await hosts.app({ headers: fourHeaders });
  const course = await hosts.course(iframe(`${app.url}?src=two-threads.json&embed=1&clock=real`));
  const text = expect.stringContaining('Run on real threads');
  await expectShown(course, framed, { clock: 'simulated', text });
});
