// The gang model in the Lab.
import { expect } from '@playwright/test';
import { expectUsable, test } from './classroom.js';

const finished = (page) =>
  expect(page.locator('html')).toHaveAttribute('data-state', 'finished', { timeout: 80_000 });
const card = (page, name) => page.getByRole('region', { name });
const picture = (within, name) => within.locator(`[data-picture="${name}"]`);
const batchTime = (within) => within.locator('.run-figures dd').first();

// With room for two views under the slots.
test.use({ viewport: { width: 1440, height: 900 } });

/** Pauses at the start of that slot. */
async function goToSlot(page, slot) {
  await page.getByRole('heading', { level: 1 }).click();
  await page.keyboard.press('Home');
  for (let step = 1; step < slot; step++) await page.keyboard.press('PageDown');
}

test('working sets form as the run plays, and the θ slider dissolves them', async ({ page }) => {
  await page.goto('?scenario=gang-rings');
  await finished(page);
  const runtime = card(page, 'Run-time gangs');
  await goToSlot(page, 1);
  await expect(runtime).toContainText('No interaction has been seen yet');
  await expect(picture(runtime, 'Interactions')).not.toHaveAttribute(
    'data-marks',
    /in-working-set/,
  );

  await goToSlot(page, 12);
  await expect(runtime).toContainText('24 objects reach θ = 2, which makes 4 working sets');
  await expect(picture(runtime, 'Slots')).toHaveAttribute('data-marks', /gang-slot/);
  await expect(picture(runtime, 'Interactions')).not.toHaveAttribute('data-marks', /loose/);
  await expect(picture(runtime, 'Time')).toHaveAttribute('data-marks', /total/);
  await runtime.getByRole('tab', { name: 'Rates' }).click();
  await expect(picture(runtime, 'Usage rates')).toContainText('slowest');
  await expect(picture(runtime, 'Usage rates')).not.toHaveAttribute('data-marks', /slow/);
  const together = parseFloat(await batchTime(runtime).innerText());

  await page.getByRole('slider', { name: 'Threshold θ' }).press('End');
  await expect(runtime).toContainText('under θ = 100');
  await finished(page);
  await expect(picture(runtime, 'Usage rates')).not.toHaveAttribute('data-marks', /fast/);
  expect(parseFloat(await batchTime(runtime).innerText())).toBeGreaterThan(1.2 * together);
  await expectUsable(page);
});

test('real threads find the gangs in the browser', async ({ page }) => {
  await page.goto('?scenario=gang-real');
  await finished(page);
  await expect(page.locator('html')).toHaveAttribute('data-clock', 'real');
  const runtime = card(page, 'Run-time gangs');
  await expect(batchTime(runtime)).toHaveText(/\d m?s/);
  await page.keyboard.press('End');
  await expect(runtime).toContainText('A batch took');
  await runtime.getByRole('tab', { name: 'Timeline' }).click();
  await goToSlot(page, 1);
  await expect(async () => {
    await page.keyboard.press('PageDown');
    expect(await runtime.innerText()).toMatch(/which makes \d working set/);
  }).toPass({ intervals: [50] });
  await expect(picture(runtime, 'Timeline')).toHaveAttribute(
    'data-marks',
    /computing|switching|busy-waiting/,
  );
});

test('an embed shows the model', async ({ page }) => {
  await page.goto('?scenario=gang-grid&embed=1');
  await finished(page);
  await expect(picture(page, 'Slots')).toHaveCount(2);
  await expect(picture(page, 'Slots').first()).toContainText('core, now');
});
