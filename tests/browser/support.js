// A scratch project, the built program, and a browser to open its report in.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";
import { PNG } from "pngjs";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PROGRAM = path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/simtest");

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "simtest-browser-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));

export class Project {
  folder = fs.mkdtempSync(path.join(scratch, "project-"));

  /** With these files in `scenarios`, and their goldens. */
  static accepted(files, ...options) {
    const project = new Project();
    Object.entries(files).forEach(([name, text]) => project.write(name, text));
    project.simtest(0, "accept", ...options);
    return project;
  }

  path(name) {
    return path.join(this.folder, name);
  }

  write(name, text) {
    const file = this.path(`scenarios/${name}`);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, typeof text === "string" ? text : JSON.stringify(text));
    return this;
  }

  edit(name, from, to) {
    const text = fs.readFileSync(this.path(`scenarios/${name}`), "utf8");
    assert.ok(text.includes(from), `${name} has no ${from}`);
    return this.write(name, text.replace(from, to));
  }

  simtest(status, ...words) {
    return this.#spawn(status, PROGRAM, words);
  }

  /** As if it had been pasted into a terminal. */
  shell(status, command) {
    return this.#spawn(status, "sh", ["-c", command]);
  }

  #spawn(status, program, words) {
    const env = { ...process.env, PATH: path.dirname(PROGRAM) + path.delimiter + process.env.PATH };
    const done = spawnSync(program, words, { cwd: this.folder, env, encoding: "utf8", maxBuffer: 1 << 28 });
    assert.equal(done.status, status, `${done.error ?? ""}${done.stdout}${done.stderr}`);
    return this;
  }

  url(hash = "", out = "simtest-out") {
    return pathToFileURL(this.path(`${out}/report.html`)).href + hash;
  }
}

export const IS_FIREFOX = process.env.SIMTEST_BROWSER === "firefox";

/** The program that a variable names, or else one on the `PATH`. */
function found(variable, names) {
  const places = process.env.PATH.split(path.delimiter).flatMap((at) => names.map((name) => path.join(at, name)));
  const program = process.env[variable] ?? places.find((place) => fs.existsSync(place));
  assert.ok(program, `${names[0]} was not found; install it, or set ${variable} to its path`);
  return program;
}

/** Both draw WebGL in software. Firefox needs a display for that. */
export function launch() {
  if (IS_FIREFOX) {
    const executablePath = found("FIREFOX", ["firefox", "firefox-esr"]);
    const firefoxUserPrefs = { "webgl.force-enabled": true, "ui.prefersReducedMotion": 1 };
    return firefox.launch({ channel: "moz-firefox", executablePath, headless: false, firefoxUserPrefs });
  }
  const executablePath = found("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--enable-unsafe-swiftshader", "--disable-quic"] });
}

/** For a test that needs a system setting or the clipboard, which Playwright cannot give an ordinary Firefox. */
export const CHROMIUM_ONLY = { skip: IS_FIREFOX };

/** The hash of the style that Playwright adds for a screenshot in Firefox, and that the policy rightly refuses. */
const SCREENSHOT_STYLE = "sha256-YjaKGiklmzC6wjXA513HAMmzus8VE61XCOT+SmwNZWA=";

/** What a browser says of its own software renderer. */
const NOISE = /GPU stall due to ReadPixels|WebGL context was lost|CONTEXT_LOST_WEBGL/;

/**
 * Opens a report offline. Afterwards, it must have thrown nothing, broken no policy and asked for nothing outside its
 * folder but a golden's frame. Only with `mayLack` may a file that it asked for be missing.
 */
export async function visit(browser, url, use, { mayLack = false, prepare, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1440, height: 1100 }, offline: true, ...options });
  const [page, faults, folder] = [await context.newPage(), [], new URL(".", url).href];
  page.on("pageerror", (error) => error.message.includes(SCREENSHOT_STYLE) || faults.push(error.stack));
  const isLack = (text) => mayLack && /ERR_FILE_NOT_FOUND|Loading failed/.test(text);
  page.on("console", (line) => isLack(line.text()) || NOISE.test(line.text()) || faults.push(line.text()));
  const isAllowed = (url) => url.startsWith(folder) || /^data:|^file:.*\/goldens\/.*\.png$/.test(url);
  page.on("request", (request) => isAllowed(request.url()) || faults.push(request.url()));
  try {
    await prepare?.(page);
    await page.goto(url);
    return await use(page);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

/** Until the frame's images and values are both there. */
export const loaded = (page) => page.getByText("Point at a pixel").waitFor();

export async function pressAll(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

export const texts = (page, selector) => page.locator(selector).allTextContents();

/** The pixels of a part of the screen, once what is due has been painted. */
export async function shot(page, clip) {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  const whole = Object.fromEntries(Object.entries(clip).map(([key, value]) => [key, Math.floor(value)]));
  return PNG.sync.read(await page.screenshot({ clip: whole, caret: "initial" }));
}
