// The views of a frame, judged by what is on the screen.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { mixedRun } from "./suite.js";
import { CHROMIUM_ONLY, launch, loaded, pressAll, shot, texts, visit } from "./support.js";

const [browser, project] = [await launch(), mixedRun()];
after(() => browser.close());

const [BLACK, WAS, IS, OUTLINE, HOT] = ["0,0,0", "204,51,102", "153,51,204", "255,0,200", "255,0,0"];

function check(name, hash, use, reducedMotion = "reduce") {
  const whenLoaded = (page) => loaded(page).then(() => use(page));
  test(name, reducedMotion === "reduce" ? {} : CHROMIUM_ONLY, () =>
    visit(browser, project.url(`#scenario=${hash}`), whenLoaded, { reducedMotion }),
  );
}

/** The colours from left to right across the stage's middle, each once for as long as it lasts. */
async function across(page) {
  const { x, y, width, height } = await page.locator(".stage").boundingBox();
  const { data } = await shot(page, { x: x + 2, y: y + height / 2 + 3, width: width - 4, height: 1 });
  const row = Array.from({ length: data.length / 4 }, (_, at) => data.subarray(4 * at, 4 * at + 3).join());
  return row.filter((colour, at) => colour !== row[at - 1]);
}

const squares = async (page) => (await across(page)).filter((colour) => [WAS, IS, HOT].includes(colour));
const readings = async (page) => (await texts(page, "[data-reading]")).map((text) => text.replace(/ +/g, " ").trim());

/** Where a pixel is on the screen, while the whole frame is fitted. */
async function placeOf(page, pixelX, pixelY) {
  const { x, y, width, height } = await page.locator(".stage").boundingBox();
  const scale = Math.min(width / 64, height / 48);
  return [x + width / 2 + (pixelX + 0.5 - 32) * scale, y + height / 2 + (pixelY + 0.5 - 24) * scale];
}

check("the slider has the expected image to its left", "square", async (page) => {
  assert.deepEqual(await squares(page), [WAS, IS]);
  await page.getByRole("slider").hover();
  await page.mouse.down();
  await page.mouse.move(...(await placeOf(page, 10, 20)));
  await page.mouse.up();
  assert.deepEqual(await squares(page), [IS]);
  await page.getByRole("slider").focus();
  await pressAll(page, "Shift+ArrowRight", "Shift+ArrowRight", ".", ".", ".");
  assert.deepEqual(await squares(page), [WAS]);
});

check("flip, side by side and the heat map show their images, with no blur", "square&view=flip", async (page) => {
  assert.deepEqual(await across(page), [BLACK, OUTLINE, IS, OUTLINE, BLACK]);
  await pressAll(page, "x", "o");
  assert.deepEqual([await across(page), await texts(page, ".tags span")], [[BLACK, WAS, BLACK], ["expected"]]);
  await pressAll(page, "3");
  assert.deepEqual(await squares(page), [WAS, IS]);
  await pressAll(page, "4");
  assert.deepEqual(await across(page), [BLACK, HOT, BLACK]);
});

check(
  "flip goes by itself, unless motion is to be reduced",
  "square&view=flip",
  async (page) => {
    for (const role of ["expected", "actual", "expected"]) await page.locator(`.tags .${role}`).waitFor();
  },
  "no-preference",
);

check("the readout is exact, to the pixel and the level", "square", async (page) => {
  await page.mouse.move(...(await placeOf(page, 24, 31)));
  assert.deepEqual(await readings(page), [
    "pixel 24, 31",
    "expected 204 51 102",
    "actual 153 51 204",
    "change -51 0 +102",
  ]);
  await page.locator(".stage").press("ArrowDown");
  assert.deepEqual(await readings(page), ["pixel 24, 32", "expected 0 0 0", "actual 0 0 0", "change none"]);
  await pressAll(page, "w");
  assert.equal((await readings(page))[0], "pixel 24, 16");
});

check("the wheel zooms about the pointer, and a drag pans", "square&view=heat", async (page) => {
  const [x, y] = await placeOf(page, 26, 20);
  await page.mouse.click(x, y);
  for (let turn = 0; turn < 4; turn++) await page.mouse.wheel(0, -100);
  await page.waitForURL(/zoom=.*%2C4\d/);
  assert.equal((await readings(page))[0], "pixel 26, 20");
  const scale = Number(new URLSearchParams(page.url()).get("zoom").split(",")[2]);
  await page.mouse.down();
  await page.mouse.move(x + 3 * scale, y);
  await page.mouse.up();
  await page.mouse.move(x, y);
  assert.equal((await readings(page))[0], "pixel 23, 20");
});

check("the outline does not cover the worst pixel", "square&view=flip", async (page) => {
  await pressAll(page, "w");
  const colours = await across(page);
  assert.deepEqual([colours.includes(IS), colours.includes(OUTLINE)], [true, false]);
});

check("a point stays under the pointer while it is zoomed in and out, even by a corner", "square", async (page) => {
  for (const pixel of [
    [3, 2],
    [61, 40],
  ]) {
    await pressAll(page, "0");
    await page.mouse.click(...(await placeOf(page, ...pixel)));
    for (const turn of [-7, -100, -13, -100, -100, 9, 100, -100, -100, 100, 100, 31, 100]) {
      const before = page.url();
      await page.mouse.wheel(0, turn);
      await page.waitForURL((url) => url.href !== before);
      assert.equal((await readings(page))[0], `pixel ${pixel.join(", ")}`);
    }
  }
});

check("a link keeps the frame, the view and the zoom", "square", async (page) => {
  await pressAll(page, "2", "z", "]");
  await page.waitForURL(/zoom=32%2C24%2C/);
  const before = await across(page);
  await page.reload();
  await loaded(page);
  assert.deepEqual(await texts(page, ".frames [aria-pressed=true]"), ["main-0001", "Flip", "Outline"]);
  assert.deepEqual(await across(page), before);
  await pressAll(page, "0");
  assert.notDeepEqual(await across(page), before);
});

check("a new scenario shows its one image, whichever view was last chosen", "fresh&view=heat", async (page) => {
  assert.deepEqual([await across(page), await texts(page, ".tags span")], [[BLACK, WAS, BLACK], ["actual"]]);
  assert.equal(await page.getByRole("button", { name: "Flip" }).isDisabled(), true);
});

test("a frame's own command accepts it alone", async () => {
  const own = mixedRun();
  const command = await visit(browser, own.url("#scenario=square&frame=main-0001"), (page) =>
    page.locator(".measured .command code").textContent(),
  );
  own.shell(0, command).simtest(1, "run", "scenarios/square.yaml");
  await visit(browser, own.url("#scenario=square"), async (page) => {
    assert.deepEqual(await texts(page, ".frames .tabs button, .measured .command"), ["main-0000"]);
  });
});

test("a frame of another size is shown and read on each side as far as it goes", () => {
  project.edit("square.yaml", "[64, 48]", "[32, 48]").simtest(1, "run", "scenarios/square.yaml", "--out", "resized");
  return visit(browser, project.url("#scenario=square&view=side", "resized"), async (page) => {
    await loaded(page);
    assert.deepEqual(await squares(page), [WAS, IS]);
    await page.locator(".stage").press("ArrowRight");
    assert.deepEqual(await readings(page), ["pixel 33, 24", "expected 204 51 102"]);
  });
});
