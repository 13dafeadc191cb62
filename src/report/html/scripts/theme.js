// Light or dark: as the system has it, until the reader chooses the other.

import { byId, fill } from "./dom.js";

const THEME_KEY = "simtest-theme";

/** A page that is sandboxed has no storage. @param {(storage: Storage) => string | null | void} use */
function stored(use) {
  try {
    return use(localStorage) ?? null;
  } catch {
    return null;
  }
}

export function keepTheme() {
  const [system, button] = [matchMedia("(prefers-color-scheme: dark)"), byId("theme")];
  let chosen = stored((storage) => storage.getItem(THEME_KEY));
  const isDark = () => (chosen ? chosen === "dark" : system.matches);
  const apply = () => {
    document.documentElement.dataset.theme = isDark() ? "dark" : "light";
    fill(button, isDark() ? "Light" : "Dark");
    dispatchEvent(new Event("theme"));
  };
  button.addEventListener("click", () => {
    chosen = isDark() !== system.matches ? null : isDark() ? "light" : "dark";
    stored((storage) => (chosen ? storage.setItem(THEME_KEY, chosen) : storage.removeItem(THEME_KEY)));
    apply();
  });
  system.addEventListener("change", apply);
  apply();
}
