// The report as it comes from CI: moved, perhaps with files lost, and full of names that look like something else.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { DRIFT, mixedRun } from "./suite.js";
import { CHROMIUM_ONLY, Project, launch, loaded, pressAll, texts, visit } from "./support.js";

const browser = await launch();
after(() => browser.close());

const FILE = `a b/<img src=x onerror=alert(1)> "it's" #1?%2e%2e&q=$(x);\\ 日本`;
const BODY = '</script><img src=x onerror="alert(1)"><!-- `]]> & 日本';
const CAMERA = "c #%41'&é";
const FOLDER = "un packed #2/it's 100%+é";

const scene = (x) => ({
  steps: 4,
  entities: { [BODY]: { shape: { sphere: 1 }, mass: 1, position: [x, 0, 0] } },
  cameras: { [CAMERA]: { position: [0, 0, 5], look_at: [0, 0, 0], size: [64, 48], frames: [4] } },
});

/** The command that a key copies. */
async function copied(page, key) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await pressAll(page, key);
  await page.locator(`[data-key="${key}"]`, { hasText: "Copied" }).waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

test(
  "names stay text, their files are found in a moved folder, and the copied command accepts",
  CHROMIUM_ONLY,
  async () => {
    const project = Project.accepted({ [`${FILE}.yaml`]: scene(0) });
    project.write(`${FILE}.yaml`, scene(0.3)).simtest(1, "run");
    fs.cpSync(project.path("simtest-out"), project.path(FOLDER), { recursive: true });
    fs.rmSync(project.path("simtest-out"), { recursive: true });
    const command = await visit(browser, project.url("#q=", FOLDER), async (page) => {
      await page.locator(".tile").click();
      await page.reload();
      await loaded(page);
      await page.locator(".figures").first().waitFor();
      assert.deepEqual(await texts(page, "h1, .rows b"), [FILE, FILE]);
      assert.deepEqual(await texts(page, ".headline code, .tabs > button"), [BODY, BODY, `${CAMERA}-0004`]);
      assert.equal(await page.locator("img:not(.glance img), .absent:visible").count(), 0);
      return copied(page, "C");
    });
    project.shell(0, command).simtest(0, "run");
  },
);

test("each command keeps the run's options", CHROMIUM_ONLY, async () => {
  const options = ["--goldens", "my 'own' goldens", "--no-render"];
  const project = Project.accepted({ "a.yaml": DRIFT }, ...options);
  for (const [hash, key, steps] of [
    ["#scenario=a", "c", 81],
    ["#scenario=a", "C", 82],
    ["", "C", 83],
  ]) {
    project.write("a.yaml", DRIFT.replace("80", steps)).simtest(1, "run", ...options);
    project
      .shell(0, await visit(browser, project.url(hash || "#q="), (page) => copied(page, key)))
      .simtest(0, "run", ...options);
  }
});

test("what is lost is named, and the rest still works", async () => {
  const project = mixedRun();
  ["square/detail.js", "drift", "fresh"].forEach((name) =>
    fs.rmSync(project.path(`simtest-out/${name}`), { recursive: true }),
  );
  const use = async (page) => {
    await page.getByText("No plots: the scenario's detail.js is missing").waitFor();
    await page.getByText("No replay: keep the folder drift/b").waitFor();
    assert.deepEqual(await texts(page, ".headline"), ["puck left its recorded path at step 21"]);
    await pressAll(page, "j");
    await page.getByText("No pixel values").waitFor();
    await pressAll(page, "4");
    assert.deepEqual(await texts(page, ".tags span"), ["difference"]);
    await pressAll(page, "j");
    await page.getByText("Images are missing (actual). Keep the folder fresh beside this page.").waitFor();
    await pressAll(page, "1", "x", "+", "w", "]", "g");
    await page.locator(".tile img").nth(2).waitFor({ state: "detached" });
  };
  await visit(browser, project.url("#scenario=drift/b"), use, { mayLack: true });
});

test("a merged report has each shard's images, values and plots", async () => {
  const project = Project.accepted({ "a.yaml": scene(0), "b.yaml": scene(0) });
  project.write("a.yaml", scene(0.3)).write("b.yaml", scene(0.6));
  for (const shard of ["1", "2"]) project.simtest(1, "run", "--shard", `${shard}/2`, "--out", shard);
  project.simtest(1, "merge", "1", "2", "--out", "all");
  ["1", "2"].forEach((shard) => fs.rmSync(project.path(shard), { recursive: true }));
  await visit(browser, project.url("", "all"), async (page) => {
    for (const error of ["300 mm", "600 mm"]) {
      await pressAll(page, "j");
      await loaded(page);
      await page.locator(".figures", { hasText: error }).waitFor();
    }
  });
});

test("the policy stops a script that has got into the page", async () => {
  const project = Project.accepted({ "a.yaml": DRIFT }).simtest(0, "run");
  const file = project.path("simtest-out/report.html");
  fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace("<body>", "<body><script>window.ran = true</script>"));
  const page = await browser.newPage();
  await page.goto(project.url());
  assert.deepEqual(
    [await texts(page, "h1"), await page.evaluate(() => window.ran)],
    [["1 scenario passed"], undefined],
  );
});

test("a pass shows its golden's picture, or says where that is", async () => {
  const project = Project.accepted({ "a b/#1?%2e 日本.yaml": scene(0) }).simtest(0, "run");
  const url = project.url(`#${new URLSearchParams({ scenario: "a b/#1?%2e 日本" })}`);
  await visit(browser, url, (page) => page.waitForFunction(() => document.querySelector("img").naturalWidth === 64));
  fs.rmSync(project.path("goldens"), { recursive: true });
  await visit(browser, url, (page) => page.getByText("It is in its golden").waitFor(), { mayLack: true });
});
