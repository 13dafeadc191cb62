// Remakes docs/images/report.png: the oak door's stop is moved by 15°, in a run of some of the bundled scenarios.

import fs from "node:fs";
import path from "node:path";
import { Project, ROOT, launch, loaded, visit } from "./support.js";

const NAMES = ["car", "digger", "doors", "drawers", "lamp", "miner", "ragdoll", "rope", "stairs", "wagon"];

const project = new Project();
for (const folder of ["scenarios", "goldens"]) {
  fs.cpSync(path.join(ROOT, folder), project.path(folder), { recursive: true });
}
project.edit("doors.yaml", "[-5, 55]", "[-5, 40]").simtest(1, "run", ...NAMES.map((name) => `scenarios/${name}.yaml`));

const browser = await launch();
const shoot = async (page) => {
  await loaded(page);
  await page.getByRole("slider", { name: "Step" }).fill("60");
  await page.waitForTimeout(500);
  await page.screenshot({ path: path.join(ROOT, "docs/images/report.png") });
};
await visit(browser, project.url("#scenario=doors"), shoot, { viewport: { width: 1440, height: 1102 } });
await browser.close();
