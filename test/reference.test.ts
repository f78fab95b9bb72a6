import { expect, test } from "vitest";
import { read } from "../scripts/files.ts";
import { referenceFiles } from "../scripts/reference/files.ts";

test.each(Object.entries(referenceFiles()))("%s is current (if not, `npm run reference`)", (path, text) => {
  expect(read(path)).toBe(text);
});
