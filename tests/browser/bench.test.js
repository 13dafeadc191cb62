// The page that `bench` writes.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { DRIFT } from "./suite.js";
import { launch, Project, texts, visit } from "./support.js";

const browser = await launch();
after(() => browser.close());

test("it lists each scenario's speed, and a scenario's page has the times and counts of the JSON", () => {
  const project = Project.accepted({ "a.yaml": DRIFT, "b.yaml": DRIFT }).simtest(0, "bench");
  const [{ bench }] = JSON.parse(fs.readFileSync(project.path("simtest-out/bench.json"), "utf8")).scenarios;
  return visit(browser, project.url("").replace("report.html", "bench.html"), async (page) => {
    assert.equal(await page.locator("h1").textContent(), "All 2 scenarios measured");
    await page.locator(".ledger").getByRole("link", { name: "a", exact: true }).click();
    await page.locator(".ledger .part").first().waitFor();
    const solver = bench.paths.find(({ path }) => path === "solver");
    const times = [solver.median_ms, solver.p95_ms, solver.worst_ms].map((ms) => ms.toFixed(3));
    assert.deepEqual((await texts(page, "tr:has(th:text-is('solver')) td")).slice(0, 3), times);
    assert.equal((await texts(page, "tr:has(th:text-is('awake_bodies')) td"))[0], "1");
  });
});
