// A run in which 1,000 scenarios fail. The test's output has the times.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { Project, launch, texts, visit } from "./support.js";

const browser = await launch();
after(() => browser.close());

/** Many times what is usual, so that a busy machine passes and work that grows with the square does not. */
const MOST_MS = 3000;

const cases = (speed) => ({
  for_each: { n: Array.from({ length: 1000 }, (_, n) => 1000 + n) },
  steps: 10,
  entities: { ball: { shape: { sphere: 1 }, mass: "${n}", velocity: [speed, 0, 0] } },
});

/** Until the browser has laid out and painted what a key, or text in the filter, does. */
const timed = (page, key, text) =>
  page.evaluate(
    async ([key, text]) => {
      const [start, input] = [performance.now(), document.querySelector("input")];
      if (key) dispatchEvent(new KeyboardEvent("keydown", { key }));
      else Object.assign(input, { value: text }).dispatchEvent(new Event("input"));
      await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
      return performance.now() - start;
    },
    [key, text],
  );

test("the page stays quick, and loads only what it shows", (context) => {
  const project = Project.accepted({ "many.yaml": cases(1) })
    .write("many.yaml", cases(2))
    .simtest(1, "run");
  return visit(browser, project.url(), async (page) => {
    const asked = new Set();
    page.on("request", (request) => asked.add(request.url()));
    await page.reload();
    assert.deepEqual(await texts(page, "h1"), ["1,000 of 1,000 scenarios did not pass"]);
    const ms = {
      open: await page.evaluate(() => performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd),
    };
    ms.filter = await timed(page, null, "many/19");
    assert.match((await texts(page, ".caption"))[0], /^100 of 1,000/);
    ms.clear = await timed(page, null, "");
    ms.next = await timed(page, "j");
    assert.ok(asked.size < 30, `${asked.size} files`);
    assert.ok((await page.locator("*").count()) < 2000);

    await page.locator(".rows").evaluate((rows) => rows.scrollTo(0, rows.scrollHeight));
    await page.locator(".rows b", { hasText: "many/1150" }).waitFor();
    await page.goto(project.url("#scenario=many/1998"));
    ms.last = await timed(page, "j");
    assert.deepEqual(await texts(page, "h1, [aria-current] b"), ["many/1999", "many/1999"]);

    const bytes = fs.statSync(project.path("simtest-out/report.html")).size;
    context.diagnostic(
      `${bytes} bytes; ${Object.entries(ms)
        .map(([what, ms]) => `${what} ${ms.toFixed(0)} ms`)
        .join(", ")}`,
    );
    assert.ok(Math.max(...Object.values(ms)) < MOST_MS, JSON.stringify(ms));
  });
});
