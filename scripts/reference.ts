// Rewrites the committed files that are made from the source. A test fails while one is out of date.
import { update } from "./files.ts";
import { referenceFiles } from "./reference/files.ts";

for (const [path, text] of Object.entries(referenceFiles())) update(path, text);
