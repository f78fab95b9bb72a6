import { create } from "zustand";

const key = "dicewright.theme";
const system = matchMedia("(prefers-color-scheme: dark)");

function chosen(): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

export const useDark = create<boolean>(() => (chosen() ? chosen() === "dark" : system.matches));

function apply(dark: boolean): void {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
}

apply(useDark.getState());
useDark.subscribe(apply);
system.addEventListener("change", () => chosen() ?? useDark.setState(system.matches));

export function switchTheme(): void {
  const dark = !useDark.getState();
  useDark.setState(dark);
  try {
    // Choosing the system's theme goes back to following it.
    if (dark === system.matches) localStorage.removeItem(key);
    else localStorage.setItem(key, dark ? "dark" : "light");
  } catch {
    // The choice then lasts as long as the page.
  }
}
