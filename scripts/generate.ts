// Writes the source files that git ignores.
import { generateBundled } from "./bundled.ts";
import { generateRuntime } from "./runtime.ts";
import { generateValidator } from "./validator.ts";

generateBundled();
await Promise.all([generateValidator(), generateRuntime()]);
