import { chmodSync } from "node:fs";
import { join } from "node:path";
import { root } from "../files.ts";
import { ensure } from "../steps.ts";
import { bundle, sourceFiles } from "./bundle.ts";

const output = "dist/cli/dicewright.cjs";

/** One CommonJS file, since Node starts that soonest. A command's modules are still run only when it is used. */
export function buildCli(): Promise<void> {
  return ensure({
    name: "cli",
    inputs: sourceFiles(),
    output,
    async run(): Promise<void> {
      await bundle({
        entryPoints: { dicewright: "compiler/cli/main.ts" },
        outdir: "dist/cli",
        outExtension: { ".js": ".cjs" },
        platform: "node",
        format: "cjs",
        define: { "import.meta.url": "importMetaUrl" },
        banner: {
          js: '#!/usr/bin/env node\n"use strict";const importMetaUrl=require("node:url").pathToFileURL(__filename).href;',
        },
      });
      chmodSync(join(root, output), 0o755);
    },
  });
}
