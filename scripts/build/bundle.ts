import { existsSync, readdirSync, rmSync } from "node:fs";
import { join, relative, sep } from "node:path";
import type { BuildOptions } from "esbuild";
import { filesUnder, read, root, update } from "../files.ts";

/** What the command line and the library are built from. */
export function sourceFiles(): string[] {
  return ["package.json", ...["grammar", "runtime", "compiler", "scripts"].flatMap(filesUnder)];
}

/** Bundles all but the package's `dependencies` into `outdir`, beside the licences of what it took in. */
export async function bundle(options: BuildOptions & { outdir: string }): Promise<string[]> {
  const { build } = await import("esbuild");
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    bundle: true,
    metafile: true,
    write: false,
    target: "node20.19",
    mainFields: ["module", "main"],
    external: Object.keys(JSON.parse(read("package.json")).dependencies),
    legalComments: "none",
    ...options,
  } satisfies BuildOptions as BuildOptions & { write: false; metafile: true });
  const notices = `${options.outdir}/THIRD-PARTY-LICENSES.txt`;
  update(notices, licences(Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs))));
  // Chunks go first, so that an entry never names one that isn't there yet.
  const files = outputFiles
    .map(({ path, text }) => ({ path: relative(root, path).replaceAll(sep, "/"), contents: ascii(text) }))
    .sort((a, b) => b.path.length - a.path.length);
  for (const { path, contents } of files) update(path, contents);
  return [notices, ...files.map(({ path }) => path)];
}

/** V8 takes in ASCII source several times as fast. esbuild escapes all but patterns and tagged templates. */
function ascii(code: string): string {
  return code.replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Removes what an earlier build left in `folder`. */
export function keepOnly(folder: string, kept: string[]): void {
  for (const path of filesUnder(folder)) if (!kept.includes(path)) rmSync(join(root, path));
}

/** The notices of the packages that these modules belong to. */
export function licences(inputs: string[]): string {
  const homes = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  return [...homes]
    .filter((home) => existsSync(join(root, home, "package.json")))
    .sort()
    .map((home) => {
      const { name, version, license } = JSON.parse(read(`${home}/package.json`));
      const texts = readdirSync(join(root, home)).filter((file) => /^(?:licen[cs]e|notice)/i.test(file));
      return [`${name} ${version} (${license})`, ...texts.map((file) => read(`${home}/${file}`).trim())].join("\n\n");
    })
    .join(`\n\n${"-".repeat(80)}\n\n`);
}
