import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect } from '@playwright/test';
import { engineFolder, root } from '../../web/cli/paths.mjs';
import { expectAccessible } from './accessible.js';
import { settled } from './classroom.js';
import { expectFinished } from './hosts.js';
import { test } from './lab.js';

const native = (...args) =>
  execFileSync(join(engineFolder, 'build/stealscope'), args, { cwd: root });
const cards = (page) => page.locator('.run h2');

test('fits a laptop’s and a projector’s window without scrolling', async ({ lab, page }) => {
  const main = page.getByRole('main');
  const expectToFit = () =>
    expect.poll(() => main.evaluate((area) => area.scrollHeight - area.clientHeight)).toBe(0);
  const picture = (name) => page.locator(`[data-picture="${name}"]`).first();
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.setViewportSize({ width: 1366, height: 768 });
  await lab.visit();
  await expectToFit();
  await expect(picture('Machine')).toBeInViewport({ ratio: 1 });
  await expect(picture('Desire')).toBeInViewport({ ratio: 1 });

  // The same screen, less a browser's own bars.
  await page.setViewportSize({ width: 1366, height: 650 });
  await page.getByRole('tab', { name: 'Machine' }).first().click();
  await expectToFit();
  await page.getByRole('tab', { name: 'Timeline' }).first().click();
  await expect(picture('Timeline')).toBeInViewport({ ratio: 1 });
  await expectToFit();

  await page.setViewportSize({ width: 1280, height: 720 });
  await lab.press('f');
  await expect(lab.button('Leave presentation mode')).toBeVisible();
  await expectToFit();
});

test('draws nothing while paused', async ({ lab, page }) => {
  await lab.visit();
  await settled(page);
  const activity = () =>
    page.evaluate(async () => {
      let count = 0;
      const ask = window.requestAnimationFrame;
      window.requestAnimationFrame = (draw) => (count++, ask(draw));
      const observer = new MutationObserver(() => count++);
      observer.observe(document, { subtree: true, childList: true, attributes: true });
      for (let frame = 0; frame < 20; frame++) await new Promise(ask);
      window.requestAnimationFrame = ask;
      observer.disconnect();
      return count + document.getAnimations().length;
    });
  expect(await activity()).toBeGreaterThan(0);
  await lab.press(' ');
  await expect(lab.button('Play')).toBeVisible();
  expect(await activity()).toBe(0);
});

test('single keys, and a clicker, do it all', async ({ lab, page }) => {
  await lab.visit();
  await lab.findMark('steal');
  await lab.findMark('mug');
  await lab.press('Home', ']', ']', ']', '[');
  expect(await lab.time()).toBe(20e6);
  await lab.press('PageDown');
  await expect(page.getByText('A-Steal doubles to 16')).toBeVisible();
  expect(await lab.time()).toBe(40e6);
  await lab.press('4');
  await expect(page.locator('[data-view=timeline]')).toHaveCount(2);
  await expect(page.locator('[data-view=allocation]')).toHaveCount(2);
  await lab.press('f');
  await expect(page.getByRole('navigation')).toBeHidden();
  await lab.press('f', 't', '?');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await expect(page.getByRole('dialog', { name: 'Keys' })).toContainText('steal or mug');
});

test('waits to be started by those who want reduced motion', async ({ lab, page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await lab.visit();
  await expect(lab.button('Play')).toBeEnabled();
  expect(await lab.time()).toBe(0);
});

test('pokes fork the run, and the saved scenario replays them', async ({ lab, page }) => {
  await lab.visit();
  await lab.press('Home');
  const poke = async (tab, fill, send) => {
    await lab.press(']', ']', 'k');
    await page.getByRole('tab', { name: tab }).click();
    for (const [name, value] of fill) await page.getByRole('textbox', { name }).fill(value);
    await lab.button(send).click();
    await expect(page.getByRole('dialog')).toBeHidden();
    await expectFinished(page);
  };
  await poke('Add a job', [['tasks', '3']], 'Add the job');
  await poke('Cores', [['cores', '6']], 'Set the cores');
  await poke('Parameter', [['rho', '3']], 'Change it');
  await poke('Kill a job', [], 'Kill the job');
  expect(await lab.time()).toBe(80e6);
  await expect(page.getByText('ρ = 3').or(page.getByText('ρ 3')).first()).toBeVisible();
  // The captions were written for the run before it was poked.
  await expect(lab.button('Next moment')).toBeHidden();

  const result = await lab.result();
  expect(result.runs[0].jobs.map(({ killed }) => Boolean(killed))).toEqual([true, false]);
  const input = await lab.save('Scenario as JSON');
  const replayed = execFileSync(join(engineFolder, 'build/stealscope'), ['run', '-', '--json'], {
    input,
  });
  expect(JSON.parse(replayed)).toEqual(result);
});

test('forms, a formula and a drawing make a draft that survives a reload', async ({
  lab,
  page,
}) => {
  await lab.visit();
  await lab.more('Edit');
  await page.getByRole('textbox', { name: 'cores' }).fill('12');
  await lab.button('Your own formula').click();
  await page.getByLabel('Desire formula').fill('busy + 2 * redy');
  await expect(page.getByRole('alert')).toContainText('ready');
  await page.getByLabel('Desire formula').fill('busy + 2 * ready');
  await lab.button('Scheduler').click();
  await lab.button('Draw a job').click();
  const drawing = page.getByRole('slider', { name: /^Parallelism over time/ });
  const { width, height } = await drawing.boundingBox();
  await drawing.hover({ position: { x: 2, y: height / 4 } });
  await page.mouse.down();
  await drawing.hover({ position: { x: width - 4, y: height / 4 } });
  await page.mouse.up();
  await expectFinished(page);

  await page.reload();
  await expect(cards(page)).toHaveCount(4);
  const {
    cores,
    runs: [saws, formula],
  } = await lab.result();
  expect(cores).toBe(12);
  expect(formula.makespan_s).toBe(saws.makespan_s);
  const { jobs } = JSON.parse(await lab.save('Scenario as JSON'));
  expect(jobs[1].phases).toEqual([{ parallelism: 12, duration: '180ms' }]);

  await lab.visit();
  await expect(cards(page)).toHaveCount(2);
  await lab.button('Examples').click();
  await expect(page.getByRole('heading', { name: 'Your drafts' })).toBeVisible();
});

test('an error is shown in its place, where completion mends it', async ({ lab, page }) => {
  await lab.visit();
  await lab.open('{\n  "jobs": [{ "workload": "nque" }]\n}', 'typo.json');
  await expect(page.locator('html')).toHaveAttribute('data-state', 'error');
  await expect(page.getByRole('alert')).toContainText('typo.json: Line 2, column 26');
  await lab.button('Edit the scenario').click();
  await expect(page.locator('.cm-lintRange-error')).toHaveText('"nque"');
  await page.getByLabel('Scenario text').click();
  await lab.press('Control+End', 'ArrowUp', 'End', ...Array(4).fill('ArrowLeft'), 'Control+Space');
  await page.getByRole('option', { name: 'nqueens' }).click();
  await expect(page.getByLabel('Scenario text')).toContainText('"workload": "nqueens" }]');
  await expect(page.getByRole('alert')).toBeHidden();
  await expect(lab.button('A · nqueens')).toBeVisible();
});

test('opens a gzipped native trace and a dropped graph', async ({ lab, page, scratch }) => {
  const file = join(scratch, 'native.trace');
  native('run', 'scenarios/saws-vs-a-steal.json', '--scheduler', 'ws-equi', '--trace', file);
  await lab.visit();
  await lab.open(gzipSync(readFileSync(file)), 'native.trace.gz');
  await expect(cards(page)).toHaveText(['WS-EQUI']);
  await lab.findMark('steal');

  await lab.open(gzipSync('{}').subarray(0, 12), 'cut.gz');
  await expect(page.getByRole('alert')).toContainText('cut.gz: its gzip compression is damaged');
  await expect(cards(page)).toHaveText(['WS-EQUI']);

  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['digraph { a -> b; a -> c; b -> d; c -> d }'], 'diamond.dot'));
    return transfer;
  });
  await page.dispatchEvent('main', 'drop', { dataTransfer });
  await expect(cards(page)).toHaveCount(2);
  expect(JSON.parse(await lab.save('Scenario as JSON')).jobs[0].workload).toBe('graph');
});

test('saves pictures, results and the trace, and names stay text', async ({ lab, page }) => {
  const name = '=<b>x</b>';
  await lab.visit();
  await lab.start({ jobs: [{ name, workload: 'fib', n: 8 }], schedulers: ['saws'] });
  await expect(lab.button(`A · ${name}`)).toBeVisible();
  await lab.view('Desire');
  expect(String(await lab.save('SAWS: Desire as SVG'))).toMatch(/<svg[^]*=&#?\w+;b/);
  expect(String(await lab.save('SAWS: Machine as PNG')).slice(1, 4)).toBe('PNG');
  expect(String(await lab.save('Results by job as CSV'))).toContain(`,'${name},`);
  expect(String(await lab.save('Results by scheduler as CSV'))).toMatch(
    /^\uFEFFscheduler,title,clock,cores,.*\nsaws,SAWS,simulated,16,.*\n$/,
  );
  await lab.open(await lab.save('Recording as Trace'), 'saved.trace');
  await expect(page.getByText('saved.trace, recorded on 16 simulated cores')).toBeVisible();
});

test('fib of 90 shows its progress, and stops', async ({ lab, page }) => {
  await lab.visit();
  await lab.start({ jobs: [{ workload: 'fib', n: 90 }] });
  const progress = page.getByText(/^Simulating/);
  await expect(progress).not.toHaveText(await progress.textContent());
  await lab.button('Stop').click();
  await expectFinished(page);
  await expect(page.getByText('The run was stopped')).toBeVisible();
});

test('a long simulation gets frame detail where one steps', async ({ lab, page }) => {
  await lab.visit();
  await lab.start({
    machine: { cores: 2 },
    jobs: [{ workload: 'fib', n: 26 }],
    schedulers: ['ws-equi'],
  });
  await expectFinished(page);
  await page.getByRole('slider', { name: 'Time' }).fill('500');
  await page.getByRole('heading', { level: 1 }).click();
  const spawn = page.locator('.picture[data-marks~="spawn"]');
  await expect(async () => {
    await lab.press('ArrowRight');
    await expect(spawn).toBeVisible({ timeout: 500 });
  }).toPass({ intervals: [0], timeout: 60_000 });
});

test('an unknown scenario is named', async ({ lab, page }) => {
  await page.goto(`${lab.url}?scenario=nothing`);
  await expect(page.locator('html')).toHaveAttribute('data-state', 'error');
  await expect(page.getByRole('alert')).toContainText('“nothing”');
});

for (const [colorScheme, width] of [
  ['light', 1440],
  ['dark', 390],
]) {
  test(`fits, with no serious axe finding, ${colorScheme} at ${width} px`, async ({
    lab,
    page,
  }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await page.setViewportSize({ width, height: 900 });
    await lab.visit();
    async function check(ready) {
      await expect(page.locator(ready).first()).toBeVisible();
      await expectAccessible(page);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
    await lab.press('PageDown', 'PageDown', 'e');
    await check('.param');
    await lab.view('Results');
    await page.getByRole('tab', { name: 'Text' }).click();
    await check('.cm-line');
    await lab.press('e');
    for (const [key, ready] of [
      ['o', '.choice'],
      ['k', 'dialog .param'],
      ['s', '.saves'],
    ]) {
      await lab.press(key);
      await check(ready);
      await lab.press('Escape');
    }
  });
}

for (const [key, ready] of [
  ['k', 'dialog[open] .param'],
  ['o', 'dialog[open] .choice'],
]) {
  test(`${key} opens its dialog the moment that another has closed`, async ({ lab, page }) => {
    await lab.visit();
    await lab.press('o');
    await expect(page.locator('dialog .choice').first()).toBeVisible();
    // The browser tells of a closing up to a frame later, and a quick key can come in between.
    const closing = await page.locator('dialog').elementHandle();
    await closing.evaluate((dialog, pressed) => {
      const press = () =>
        document.body.dispatchEvent(new KeyboardEvent('keydown', { key: pressed, bubbles: true }));
      new MutationObserver(press).observe(dialog, { attributeFilter: ['open'] });
    }, key);
    await lab.press('Escape');
    await closing.waitForElementState('hidden');
    await expect(page.locator(ready).first()).toBeVisible();
  });
}

test('a large dialog opens while a run keeps a slow machine busy', async ({ page }) => {
  await page.goto('./');
  await expect(page.getByRole('button', { name: 'Pause' })).toBeEnabled();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Emulation.setCPUThrottlingRate', { rate: 4 });
  await page.getByRole('button', { name: 'Examples' }).click();
  await expect(page.getByRole('dialog', { name: 'Examples' })).toBeVisible();
  // It must not have waited for the run to end.
  await expect(page.getByRole('button', { name: 'Pause', includeHidden: true })).toBeAttached();
});
