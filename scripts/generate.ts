// Writes the source files that git ignores.
import { generateBundled } from "./bundled.ts";

generateBundled();
