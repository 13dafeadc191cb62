// A scratch project, the built program, and a browser to open its report in.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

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

/** The one that `CHROMIUM` names, or else the one on the `PATH`. */
export function launch() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const places = process.env.PATH.split(path.delimiter).flatMap((at) => names.map((name) => path.join(at, name)));
  const executablePath = process.env.CHROMIUM ?? places.find((place) => fs.existsSync(place));
  assert.ok(executablePath, "Chromium was not found; install it, or set CHROMIUM to its path");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * Opens a report offline. Afterwards, it must have thrown nothing, broken no policy and asked for nothing outside its
 * folder. Only with `mayLack` may a file that it asked for be missing.
 */
export async function visit(browser, url, use, { mayLack = false, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1440, height: 1100 }, offline: true, ...options });
  const [page, faults, folder] = [await context.newPage(), [], new URL(".", url).href];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (line) => (mayLack && line.text().includes("ERR_FILE_NOT_FOUND")) || faults.push(line.text()));
  page.on("request", (request) => request.url().startsWith(folder) || faults.push(request.url()));
  try {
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
