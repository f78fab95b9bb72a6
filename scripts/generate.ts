// Writes the source files that git ignores.
import { generateBundled } from "./bundled.ts";
import { generateValidator } from "./validator.ts";

generateBundled();
await generateValidator();
