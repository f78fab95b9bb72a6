import { fileURLToPath } from "node:url";

/** A path in Dicewright's own package. This file and the built command line both stand two folders down. */
export function packagePath(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}
