// The replay, judged by what is on the screen. Every motion here is known by formula.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { DRIFT } from "./suite.js";
import { Project, ROOT, launch, loaded, pressAll, shot, texts, visit } from "./support.js";

const browser = await launch();
after(() => browser.close());

const NAME = '</script><img src=x onerror="alert(1)"> & 日本';
const unlit = (color) => ({ color, unlit: true });

/** From step 20, a green ball goes along X at `speed`. A red one stays where it is. */
const balls = (speed, more = {}) => ({
  steps: 80,
  gravity: [0, 0, 0],
  entities: {
    green: { shape: { sphere: 0.25 }, mass: 1, material: unlit([0, 1, 0]) },
    [NAME]: { shape: { sphere: 0.25 }, mass: 1, position: [0, 0.75, 0], material: unlit([1, 0, 0]) },
  },
  timeline: [
    { at: 20, push: { body: "green", impulse: [speed, 0, 0] } },
    { at: 60, push: { body: NAME, impulse: [0, 0, 1e-9] } },
  ],
  cameras: { main: { position: [0, 0, 5], look_at: [0, 0, 0], size: [64, 48], frames: [0, 40, 80] } },
  ...more,
});

const changed = (before, after, ...options) =>
  Project.accepted({ "a.yaml": before }, ...options)
    .write("a.yaml", after)
    .simtest(1, "run", "--no-grade", ...options);

const project = changed(balls(1), balls(2));
const check = (name, use, options) => test(name, () => watch(project.url(), use, options));

function watch(url, use, options) {
  const whenReady = (page) =>
    page
      .locator(".replay :is(canvas, .absent)")
      .waitFor()
      .then(() => use(page));
  return visit(browser, url, whenReady, options);
}

const seek = (page, step) => page.getByRole("slider", { name: "Step" }).fill(String(step));
const stepOf = async (page) => Number((await texts(page, ".clock"))[0].split(" ")[1]);

const COLOURS = {
  green: (r, g, b) => g > r + 60 && g > b + 60,
  red: (r, g, b) => r > g + 90 && r > b + 90 && Math.abs(g - b) < 12,
  ghost: (r, g, b) => b > r + 25 && b > g + 10,
  chosen: (r, g, b) => r > b + 50 && g > b + 30,
};

/** Where on the screen the pixels of a colour are centred, and the radius of a disc of as many. The tags are left out. */
async function blob(page, colour) {
  const box = await page.locator(".replay .stage").boundingBox();
  const { data, width } = await shot(page, { ...box, y: box.y + 36, height: box.height - 36 });
  let [count, x, y] = [0, 0, 0];
  for (let at = 0; 4 * at < data.length; at++) {
    if (COLOURS[colour](...data.subarray(4 * at, 4 * at + 3)))
      [count, x, y] = [count + 1, x + (at % width), y + Math.floor(at / width)];
  }
  return { x: box.x + x / count, y: box.y + 36 + y / count, radius: Math.sqrt(count / Math.PI), box };
}

const near = (actual, expected, slack) => assert.ok(Math.abs(actual - expected) <= slack, `${actual}, not ${expected}`);

check("it opens just before the first difference, looking at the culprit", async (page) => {
  assert.equal(await stepOf(page), 18);
  const { x, y, radius, box } = await blob(page, "chosen");
  near(x, box.x + box.width / 2, radius / 4);
  near(y, box.y + box.height / 2, radius / 4);
  assert.ok(radius > 30 && (await blob(page, "ghost")).radius < radius / 3);
});

check("the ghost is where the golden has it", async (page) => {
  await seek(page, 65);
  await pressAll(page, "b", "a");
  // After 0.75 s the ghost has gone 0.75 m and the ball 1.5 m, from under the red one.
  const [start, ghost, ball] = [await blob(page, "chosen"), await blob(page, "ghost"), await blob(page, "green")];
  near((ghost.x - start.x) / (ball.x - start.x), 0.5, 0.04);
  near((ball.x - start.x) / ball.radius, 1.5 / 0.25, 0.6);
  await pressAll(page, "v", "v");
  assert.ok((await blob(page, "ghost")).radius < ghost.radius / 2);
});

check("it plays in real time, steps, and goes from mark to mark", async (page) => {
  await pressAll(page, ">", ">", "<");
  assert.equal(await stepOf(page), 19);
  await pressAll(page, "n");
  assert.deepEqual(await texts(page, ".now p"), [
    "green left its recorded path at step 21",
    "the timeline's push acts on green",
  ]);
  await page.locator(".lane[data-lane=actions]").click({ position: { x: 500, y: 5 } });
  assert.deepEqual([await stepOf(page), await texts(page, ".now code")], [61, ["push", NAME]]);
  await seek(page, 20);
  const start = Date.now();
  await page.getByRole("button", { name: "Play" }).click();
  await page.getByText("step 80 of 80 · 1.33 s").waitFor();
  assert.ok(Date.now() - start >= 950);
  await page.getByRole("button", { name: "Play" }).waitFor();
});

check("a drag orbits", async (page) => {
  await seek(page, 80);
  await pressAll(page, "b", "a");
  const side = async () => Math.sign((await blob(page, "green")).x - (await blob(page, "chosen")).x);
  const [before, { x, y, height }] = [await side(), await page.locator(".replay .stage").boundingBox()];
  await page.mouse.move(x + 20, y + 60);
  await page.mouse.down();
  await page.mouse.move(x + 20 + (height * Math.PI) / 4, y + 60, { steps: 3 });
  await page.mouse.up();
  assert.deepEqual([before, await side()], [1, -1]);
});

check("one cursor drives the view, the plots and the nearest frame", async (page) => {
  await loaded(page);
  await seek(page, 74);
  assert.match((await texts(page, ".figures")).join(), /^expected 0.9 actual 1.8 ,at step 74 900 mm/);
  await page.locator(".glance code", { hasText: "main-0080" }).waitFor();
  await page.locator(".charts").press("Shift+ArrowLeft");
  assert.equal(await stepOf(page), 64);
  await page.getByRole("button", { name: "main-0040" }).click();
  assert.equal(await stepOf(page), 40);
});

check("a click on a body selects its plots, and its name stays text", async (page) => {
  await pressAll(page, "a");
  const { x, y } = await blob(page, "red");
  await page.mouse.click(x, y);
  assert.equal(await page.getByRole("combobox").inputValue(), NAME);
  assert.equal(await page.locator("img:not(.glance img)").count(), 0);
  await page.reload();
  assert.equal(await page.getByRole("combobox").inputValue(), NAME);
});

check(
  "without WebGL the rest still works",
  async (page) => {
    await page.getByText("The 3D view needs WebGL 2").waitFor();
    await seek(page, 80);
    await page.locator(".figures", { hasText: "expected 1 actual 2" }).waitFor();
  },
  {
    prepare: (page) =>
      page.addInitScript(() => {
        const usual = HTMLCanvasElement.prototype.getContext;
        HTMLCanvasElement.prototype.getContext = function (kind) {
          return kind === "2d" ? usual.call(this, kind) : null;
        };
      }),
  },
);

test("an early difference comes before the expectation that it breaks", () => {
  const expect = [{ value: "green.x", always: [-1, 1.51] }];
  return watch(changed(balls(1, { expect }), balls(2, { expect })).url(), async (page) => {
    const [headline, then] = await texts(page, ".headline, .then");
    assert.deepEqual([headline, await stepOf(page)], ["green left its recorded path at step 21", 18]);
    assert.match(then, /^Then green.x .* step 66/);
    assert.deepEqual((await texts(page, ".chain b")).slice(1), ["physics", "21"]);
    await pressAll(page, "n", "n", "n");
    assert.deepEqual([await stepOf(page), (await texts(page, ".now [data-lane=failures]")).length], [66, 1]);
  });
});

test("limits, breaks, contacts and the worst of health have their lanes, in a scenario that is new", () => {
  const ball = (x, more) => ({ shape: { sphere: 0.1 }, mass: 1, position: [x, 1, 0], ...more });
  const own = new Project().write("a.yaml", {
    steps: 60,
    entities: { floor: { shape: { box: [9, 0.2, 9] } }, falls: ball(0), slides: ball(1), snaps: ball(2) },
    joints: {
      rail: { type: "slider", body: "slides", to: "world", anchor: [1, 1, 0], axis: [0, 1, 0], limits: [-0.2, 0.2] },
      thread: { type: "fixed", body: "snaps", to: "world", anchor: [2, 1, 0], break_force: 1 },
    },
  });
  return watch(own.simtest(0, "view", "scenarios/a.yaml").url(), async (page) => {
    assert.deepEqual(await texts(page, ".lanes > .faint"), ["health", "breaks", "limits", "contacts"]);
    // A fall of 0.2 m takes 12.1 steps, and one of 0.8 m 24.2.
    for (const [lane, step, words] of [
      ["limits", 13, "rail reaches its limit"],
      ["contacts", 25, "first contact of falls with floor"],
    ]) {
      await page.locator(`.lane[data-lane=${lane}]`).click({ position: { x: 2, y: 5 } });
      near(await stepOf(page), step, 1);
      assert.ok((await texts(page, ".now p")).includes(words));
    }
    assert.equal(await page.locator(".charts figure").count(), 1);
  });
});

test("it shows another engine that draws nothing", () => {
  const own = new Project().write("a.yaml", DRIFT);
  const engine = (speed) => {
    const rows = Array.from({ length: 81 }, (_, step) => `${step},puck,${(speed * step) / 60},0,0,0,0,0,1`);
    fs.writeFileSync(own.path("bodies.csv"), ["step,body,x,y,z,qx,qy,qz,qw", ...rows, ""].join("\n"));
    return ["--engine", `sh -c 'cp bodies.csv "$2"' engine`];
  };
  own.simtest(0, "accept", ...engine(1)).simtest(1, "run", "--no-grade", ...engine(3));
  return watch(own.url("#scenario=a&step=60"), async (page) => {
    await page.locator(".figures", { hasText: "expected 1 actual 3" }).waitFor();
    await pressAll(page, "a");
    assert.ok((await blob(page, "ghost")).x < (await blob(page, "chosen")).x);
  });
});

test("a bone that bends further has a ghost and plots", () => {
  const digger = (degrees) => ({
    steps: 10,
    entities: { digger: { model: `${ROOT}/scenarios/assets/digger.glb` } },
    timeline: [{ at: 4, pose: { entity: "digger", bones: { boom: { rotation: [degrees, 0, 0] } } } }],
  });
  return watch(changed(digger(10), digger(40)).url(), async (page) => {
    await seek(page, 0);
    const before = await blob(page, "ghost");
    await seek(page, 10);
    assert.ok((await blob(page, "ghost")).radius > before.radius + 10);
    assert.deepEqual(await texts(page, ".plots .tabs > [aria-pressed=true]"), ["digger::boom"]);
    assert.match((await texts(page, ".figures"))[2], /at step 10 30°/);
  });
});

test("a changed asset is shown before and after, in a run and in a diff", async () => {
  const tetrahedron = (size) =>
    `v 0 0 0\nv ${size} 0 0\nv 0 ${size} 0\nv 0 0 ${size}\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n`;
  const scenario = { steps: 0, entities: { it: { model: "it.obj" } }, cameras: { main: { picture: "it" } } };
  const own = Project.accepted({ "it.obj": tetrahedron(1), "old.obj": tetrahedron(1), "a.yaml": scenario });
  own.write("it.obj", tetrahedron(2)).simtest(1, "run");
  own.simtest(1, "diff", "scenarios/old.obj", "scenarios/it.obj", "--out", "diff");
  for (const out of ["simtest-out", "diff"]) {
    await watch(own.url("", out), async (page) => {
      assert.match((await texts(page, ".headline, .why")).join(), /1 m → 2 m|1 × 1 × 1 m → 2 × 2 × 2 m/);
      const box = await page.locator(".replay .stage").boundingBox();
      const covered = async (pane) => {
        const { data } = await shot(page, {
          x: box.x + 4 + (pane * box.width) / 2,
          y: box.y + 36,
          width: box.width / 2 - 8,
          height: box.height - 40,
        });
        return data.filter((level, at) => at % 4 === 0 && level < 230).length;
      };
      near((await covered(1)) / (await covered(0)), 4.6, 1);
      assert.deepEqual(await texts(page, ".replay .tags span"), ["before", "after"]);
    });
  }
});

test("a failing law links to its replay", () => {
  const own = new Project().simtest(1, "conform", "-f", "stacks/thousand_to_one");
  return visit(browser, own.url().replace("report.html", "laws.html"), async (page) => {
    await page.locator("summary").click();
    await page.getByRole("link", { name: "Watch it" }).click();
    await page.locator(".replay canvas").waitFor();
    assert.deepEqual(await texts(page, "h1"), ["stacks/thousand_to_one"]);
    assert.ok((await blob(page, "chosen")).radius > 5);
    await page.locator(".figures").waitFor();
  });
});

test("of 1,000 bodies that diverge any can be plotted, and what is left out is said", (context) => {
  const pile = (drift) => {
    const box = (n) => ({
      shape: { box: [0.5, 0.5, 0.5] },
      mass: 1,
      restitution: 0.9,
      position: [(n % 10) * 0.8, 1 + Math.floor(n / 100), (Math.floor(n / 10) % 10) * 0.8],
      velocity: [drift, 0, 0],
      spin: [n % 70, n % 50, n % 90],
    });
    const boxes = Array.from({ length: 1000 }, (_, n) => [`box${1000 + n}`, box(n)]);
    const floor = { shape: { box: [400, 1, 400] }, restitution: 0.9 };
    return { steps: 600, solver: "rapier", entities: { floor, ...Object.fromEntries(boxes) } };
  };
  const own = changed(pile(0), pile(0.6));
  const bytes = ["report.html", "a/replay.js", "a/detail.js"].map(
    (file) => fs.statSync(own.path(`simtest-out/${file}`)).size,
  );
  return watch(own.url(), async (page) => {
    await page.locator(".figures").first().waitFor();
    const [ms, total] = [await page.evaluate(() => performance.now()), bytes.reduce((sum, size) => sum + size)];
    context.diagnostic(`${total} bytes; open ${ms.toFixed(0)} ms`);
    assert.ok(total < 10e6);
    await page.getByRole("combobox").selectOption("box1987");
    await seek(page, 10);
    assert.match((await texts(page, ".figures"))[1], /at step 10 100 mm/);
    assert.match((await texts(page, ".cut"))[0], /too many events to mark: [\d,]+ events left out, from step \d+ on/);
  });
});

test("a run that outlasts its golden is plotted to its own end", () =>
  watch(changed(balls(1), balls(1, { steps: 110 })).url(), async (page) => {
    await page.locator(".plots").getByRole("button", { name: "green" }).click();
    await seek(page, 110);
    // 1 m/s for 90 steps.
    const [line, metres] = (await texts(page, ".plots .figures"))[0].split(" ");
    assert.equal(line, "actual");
    near(Number(metres), 1.5, 1e-3);
  }));

test("a run that ends before its golden has the failure at its last step", () => {
  const [long, short] = [90, 80].map((steps) => balls(1, { steps }));
  return watch(changed(long, short).url(), async (page) => {
    assert.equal(await page.locator("[data-lane=failures] path").getAttribute("d"), "M1000 0V1");
  });
});

test("no other body is shown as the culprit of one that is gone", () => {
  const before = balls(1);
  before.entities.gone = { shape: { sphere: 0.25 }, mass: 1, position: [0, -0.75, 0] };
  return watch(changed(before, balls(1)).url(), async (page) => {
    assert.ok((await blob(page, "green")).radius > 3);
    assert.equal((await blob(page, "chosen")).radius, 0);
  });
});

test("a link to a frame puts the cursor at its step", () =>
  watch(`${project.url().replace(/#.*/, "")}#scenario=a&frame=main-0080`, async (page) => {
    assert.equal(await stepOf(page), 80);
  }));
