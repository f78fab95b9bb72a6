import { join, relative, sep } from "node:path";
import type { Plugin } from "vite";
import { filesUnder, root, update } from "../files.ts";
import { ensure } from "../steps.ts";
import { licences, sourceFiles } from "./bundle.ts";

export function buildPlayground(): Promise<void> {
  return ensure({
    name: "playground",
    inputs: [
      ...sourceFiles().filter((path) => !path.startsWith("compiler/cli/")),
      ...["playground", "docs"].flatMap(filesUnder),
    ],
    output: "dist/playground/index.html",
    async run(): Promise<void> {
      const { build } = await import("vite");
      // Vite lists the licences of the page's libraries, but not of its workers'.
      const modules: string[] = [];
      const listModules: Plugin = {
        name: "list-modules",
        moduleParsed: ({ id }) => void modules.push(relative(root, id).replaceAll(sep, "/")),
      };
      // Under any other setting, such as a test runner's, Vite bundles React's slow development build.
      const { NODE_ENV } = process.env;
      process.env.NODE_ENV = "production";
      await build({ root: join(root, "playground"), logLevel: "warn", worker: { plugins: () => [listModules] } });
      if (NODE_ENV) process.env.NODE_ENV = NODE_ENV;
      update("dist/playground/worker-licences.txt", licences(modules));
    },
  });
}
