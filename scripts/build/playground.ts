import { join } from "node:path";
import { filesUnder, root } from "../files.ts";
import { ensure } from "../steps.ts";
import { sourceFiles } from "./bundle.ts";

export function buildPlayground(): Promise<void> {
  return ensure({
    name: "playground",
    inputs: [...sourceFiles().filter((path) => !path.startsWith("compiler/cli/")), ...filesUnder("playground")],
    output: "dist/playground/index.html",
    async run(): Promise<void> {
      const { build } = await import("vite");
      await build({ root: join(root, "playground"), logLevel: "warn" });
    },
  });
}
