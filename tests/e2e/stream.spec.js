// The stream model in the Lab.
import { expect } from '@playwright/test';
import { expectUsable, test } from './classroom.js';

async function open(page, query) {
  await page.goto(query);
  await expect(page.locator('html')).toHaveAttribute('data-state', 'finished', { timeout: 80_000 });
  await page.getByRole('heading', { level: 1 }).click();
}
const card = (page, name) => page.getByRole('region', { name, exact: true });
const picture = (within, name) => within.locator(`[data-picture="${name}"]`);

test('cores move between kernels, and each move has its reason', async ({ page }) => {
  await open(page, '?scenario=streams');
  const [qes, pss] = [card(page, 'QES'), card(page, 'QES + PSS')];
  await page.keyboard.press('End');
  await expect(qes).toContainText('Finished after');
  await expect(picture(qes, 'Timeline')).toHaveAttribute('data-marks', /stall/);
  await pss.getByRole('tab', { name: 'Moves' }).click();
  await expect(picture(pss, 'Moves')).toContainText('has too few items');

  await page.keyboard.press('Home');
  for (let move = 0; move < 5; move++) await page.keyboard.press('PageDown');
  await expect(qes).toContainText(/Core \d+ moves from \w+ to \w+ \(QES/);
  await pss.getByRole('tab', { name: 'Tickets' }).click();
  await expect(picture(pss, 'Tickets')).toContainText('diffuse');
  await expectUsable(page);
});

test('real threads sort in the browser', async ({ page }) => {
  await open(page, '?scenario=stream-mergesort&clock=real');
  await expect(page.locator('html')).toHaveAttribute('data-clock', 'real');
  await page.keyboard.press('End');
  await expect(card(page, 'QES + PSS + PRS')).toContainText('Finished after');
});

test('an embed shows the graph, and opens in the Lab at the same move', async ({ page }) => {
  await open(
    page,
    '?embed=1&scenario=stream-pipeline&views=kernels,explanation&controls=steal,lab&autoplay=0',
  );
  await expect(picture(page, 'Kernels').first()).toContainText('classify');
  for (let move = 0; move < 5; move++)
    await page.getByRole('button', { name: 'Next move' }).click();
  const sentences = page.locator('.explanation');
  await expect(sentences.last()).toContainText('QES: the queue');
  const said = await sentences.allInnerTexts();

  const link = page.getByRole('link', { name: 'Open in the Lab' });
  await link.focus();
  await open(page, await link.getAttribute('href'));
  await expect.poll(() => sentences.allInnerTexts()).toEqual(said);
});
