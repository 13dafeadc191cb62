// The overview, the verdicts, the plots and the ways of getting about.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { mixedRun } from "./suite.js";
import { CHROMIUM_ONLY, launch, loaded, pressAll, texts, visit } from "./support.js";

const [browser, project] = [await launch(), mixedRun()];
after(() => browser.close());

const check = (name, hash, use, options) =>
  test(name, options?.colorScheme ? CHROMIUM_ONLY : {}, () => visit(browser, project.url(hash), use, options));
const listed = (page) => texts(page, ".rows b");
const heading = (page) => page.locator("h1").textContent();
const holds = async (page, selector, pattern) => assert.match(await page.locator(selector).textContent(), pattern);

check("the overview counts, groups and lists the worst first", "", async (page) => {
  assert.equal(await heading(page), "6 of 8 scenarios did not pass");
  assert.deepEqual(await texts(page, "#counts span"), ["1 error", "4 failed", "1 new", "2 passed"]);
  assert.deepEqual(await listed(page), ["typo", "wild", "drift/a", "drift/b", "square", "fresh", "near", "steady"]);
  assert.deepEqual(await texts(page, ".group p, .group a"), [
    "2",
    "scenarios/drift.yaml changed",
    "drift/a",
    "drift/b",
  ]);
  await holds(page, ".orphans", /goldens\/gone.*simtest prune/);
  await holds(page, ".near", /near80% of it used: puck is 8 mm/);
  await page.locator(".sketch .actual").nth(1).waitFor({ state: "attached" });
  await page.waitForFunction(() => document.querySelector(".tile img").naturalWidth === 64);
});

check("text, status and cause narrow the list, and the address keeps them", "", async (page) => {
  await page.keyboard.type("/PUCK -drift");
  assert.deepEqual([await listed(page), await texts(page, ".tile b")], [["wild", "near"], ["wild"]]);
  await page.getByRole("button", { name: "Show all" }).click();
  for (const name of ["2 passed", "1 new"]) await page.getByRole("button", { name }).click();
  await page.reload();
  assert.deepEqual(await listed(page), ["fresh", "near", "steady"]);
  await page.locator(".group .count").click();
  assert.deepEqual(await listed(page), ["drift/a", "drift/b"]);
  await pressAll(page, "j", "j", "j");
  assert.equal(await heading(page), "drift/b");
});

check("every word of a card or a row finds its scenario", "", async (page) => {
  const cards = await page
    .locator(".tile, .rows a")
    .evaluateAll((all) =>
      all.map((card) => [card.querySelector("b").textContent, card.innerText, card.querySelector(".mark").ariaLabel]),
    );
  assert.equal(cards.length, 14);
  for (const [name, text, status] of cards) {
    await page.getByRole("searchbox").fill(`${text.replace(/\s+/g, " ")} ${status}`);
    assert.ok((await listed(page)).includes(name), text);
  }
});

check("keys and the history move between scenarios", "", async (page) => {
  await pressAll(page, "j", "j", "j", "j", "k");
  assert.deepEqual([await heading(page), await texts(page, "[aria-current] b")], ["drift/a", ["drift/a"]]);
  await page.goBack();
  assert.equal(await heading(page), "drift/b");
  await page.locator("[aria-current]").press("ArrowDown");
  assert.deepEqual([await heading(page), await texts(page, ":focus b")], ["square", ["square"]]);
  await page.keyboard.type("/stea\n");
  assert.equal(await heading(page), "steady");
  await pressAll(page, "?", "g");
  assert.deepEqual([await page.getByRole("dialog").isVisible(), await heading(page)], [true, "steady"]);
  await pressAll(page, "Escape", "g");
  assert.match(await heading(page), /^6 of 8/);
});

check("a verdict goes from the changed input to the culprit", "#scenario=drift/a", async (page) => {
  assert.deepEqual(await texts(page, ".chain code, .chain b"), ["changed", "drift.yaml", "physics", "21", "puck"]);
  await holds(page, ".why", /step 21the timeline's push acts on puck.*with 1 other/);
  await holds(page, ".expectations", /1 of 1 met\{value: puck.x, always: \[-1, 5\]\}/);
  await holds(page, ".timings", /^Time: [\d.]+ m?s.*physics/);
});

check("the plots follow the formula", "#scenario=drift/a", async (page) => {
  await page.locator(".figures").first().waitFor();
  await page.getByRole("slider", { name: "Step" }).fill("80");
  // One second after the push: 1 m and 1.5 m.
  await holds(page, "figure:first-child", /^Position along x.*diverges at step 21expected 1 actual 1.5 $/);
  await holds(page, "figure:nth-child(2)", /tolerance 10 mm.*at step 80 500 mm $/);
  await page.locator(".charts").focus();
  await pressAll(page, "Shift+ArrowLeft", "Shift+ArrowLeft", "Shift+ArrowLeft");
  await holds(page, "figure:first-child .figures", /expected 0.5 actual 0.75 $/);

  // The error is 8.3 mm at step 21 and 16.7 mm at step 22, so the tolerance's line is crossed between them.
  const error = page.locator("figure:nth-child(2)");
  const points = (await error.locator("polyline").getAttribute("points"))
    .split(" ")
    .map((at) => at.split(",").map(Number));
  const limit = Number(await error.locator("line.limit").getAttribute("y1"));
  assert.equal(
    points.findIndex(([, y]) => y < limit),
    22,
  );
  assert.equal(Number(await error.locator("line.parting").getAttribute("x1")), points[21][0]);
  await error.scrollIntoViewIfNeeded();
  await error.locator("svg").hover({ position: { x: points[32][0], y: 80 } });
  await holds(page, "figure:nth-child(2) .figures", /at step 32 100 mm/);

  for (const title of [/along y/, /along z/, /^Turn/, /^Path, m: x across/]) {
    await pressAll(page, "p");
    await holds(page, "figure:first-child figcaption", title);
    assert.doesNotMatch(await page.locator(".charts").evaluate((charts) => charts.outerHTML), /NaN|Infinity/);
  }
});

check("a failed expectation is shown beside those met, and offers no command", "#scenario=wild", async (page) => {
  await holds(page, ".expectations", /1 of 2 metpuck.x does not reach 3 m.*scenarios\/wild.yaml:11.*always/);
  assert.equal(await page.locator(".command").count(), 0);
});

check("an error has its place and its help", "#scenario=typo", (page) =>
  holds(page, ".error", /unknown key entites.*scenarios\/typo.yaml:2:1.*help: .*entities/),
);

check("a link from another run's report says so", "#scenario=gone&cause=9&zoom=x&status=", async (page) => {
  assert.deepEqual([await heading(page), (await listed(page)).length], ["No such scenario", 8]);
});

check(
  "the theme is the system's until another is chosen",
  "",
  async (page) => {
    const isDark = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 128);
    assert.equal(await isDark(), true);
    await pressAll(page, "t");
    await page.reload();
    assert.equal(await isDark(), false);
  },
  { colorScheme: "dark" },
);

check(
  "nothing sticks out of a phone's screen",
  "#scenario=square",
  async (page) => {
    const width = () => page.evaluate(() => document.documentElement.scrollWidth);
    await loaded(page);
    assert.equal(await width(), 360);
    await pressAll(page, "k");
    await page.locator(".figures").first().waitFor();
    assert.equal(await width(), 360);
    await page.keyboard.type("/fresh");
    assert.deepEqual([await listed(page), await width()], [["fresh"], 360]);
  },
  { viewport: { width: 360, height: 700 } },
);

const PHONE = { viewport: { width: 360, height: 700 } };

for (const hash of ["", "#scenario=square", "#scenario=drift/a"]) {
  const use = async (page) => {
    await page
      .locator(hash ? ".readout, .figures" : ".tile")
      .first()
      .waitFor();
    const sizes = await page
      .locator("button, select, input, a, .lane, .handle")
      .evaluateAll((all) =>
        all
          .filter((one) => one.offsetParent && !one.closest("p, .facts dd:not(.members), .item"))
          .map((one) => [one.outerHTML, one.offsetWidth, one.offsetHeight]),
      );
    assert.ok(sizes.length > 10);
    assert.deepEqual(
      sizes.filter(([, width, height]) => Math.min(width, height) < 44),
      [],
    );
  };
  check(`a finger can hit every control of ${hash || "the overview"} on a phone`, hash, use, PHONE);
}

for (const [hash, selector, chosen] of [
  ["square&frame=main-0001&view=heat", ".frames .stage", ["main-0001", "Heat map", "Outline"]],
  ["square&view=side", ".frames .stage", ["main-0000", "Side by side", "Outline"]],
  ["drift/a&body=puck", ".charts figure", ["puck", "x"]],
  ["drift/a&step=50", ".replay .stage", ["Ghost", "Follow"]],
]) {
  const use = async (page) => {
    await page.waitForFunction((selector) => {
      const box = document.querySelector(selector)?.getBoundingClientRect();
      return box?.top >= 0 && box.bottom <= innerHeight && scrollY > 0;
    }, selector);
    const card = page.locator(".card").filter({ has: page.locator(selector.split(" ").pop()) });
    assert.deepEqual(await card.locator("[aria-pressed=true]").allTextContents(), chosen);
  };
  check(`the link ${hash} shows that on screen`, `#scenario=${hash}`, use, { viewport: { width: 700, height: 640 } });
}
