import { chmodSync } from "node:fs";
import { join } from "node:path";
import type { BuildOptions } from "esbuild";
import { root } from "../files.ts";
import { ensure } from "../steps.ts";
import { bundle, keepOnly, sourceFiles } from "./bundle.ts";

const output = "dist/cli/dicewright.cjs";

/** A launcher and one CommonJS file, since Node starts that soonest. A command's modules run only when it is used. */
export function buildCli(): Promise<void> {
  return ensure({
    name: "cli",
    inputs: sourceFiles(),
    output,
    async run(): Promise<void> {
      const options: BuildOptions = {
        entryPoints: { dicewright: "compiler/cli/launch.ts", main: "compiler/cli/main.ts" },
        outExtension: { ".js": ".cjs" },
        platform: "node",
        format: "cjs",
        minifyWhitespace: true,
        lineLimit: 500,
        define: { "import.meta.filename": "__filename" },
      };
      keepOnly("dist/cli", await bundle({ ...options, outdir: "dist/cli" }));
      chmodSync(join(root, output), 0o755);
    },
  });
}
