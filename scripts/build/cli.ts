import { build } from "esbuild";
import { root, update } from "../files.ts";

export async function buildCli(): Promise<void> {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: ["compiler/cli/main.ts"],
    bundle: true,
    write: false,
    platform: "node",
    target: "node20.19",
    format: "cjs",
    mainFields: ["module", "main"],
    external: ["ts-morph"],
    define: { "import.meta.url": "importMetaUrl" },
    banner: {
      js: '#!/usr/bin/env node\n"use strict";const importMetaUrl=require("node:url").pathToFileURL(__filename).href;',
    },
  });
  update("dist/cli/dicewright.cjs", outputFiles[0]?.contents ?? "", 0o755);
}
