import { existsSync } from "node:fs";
import { basename, dirname, relative, sep } from "node:path";
import type { Command } from "commander";
import { camelCase } from "../../import/column.ts";
import { starterRuleset, starterVariant } from "../../import/starter.ts";
import { compile } from "../../index.ts";
import { capital } from "../../words/phrase.ts";
import { Failure, WrongCall } from "../failure.ts";
import { isFile } from "../resolve.ts";
import { analyseRules } from "../rules.ts";
import { print } from "../terminal.ts";
import { writeNew } from "../write.ts";

export function define(command: Command): void {
  command
    .argument("[NAME]", "the new file, with or without .rules (default: game, or for a variant, house)")
    .option("--extends <RULES>", "start a variant of a file, a bundled ruleset or an installed package")
    .action(init);
}

function init(given: string | undefined, { extends: base }: { extends?: string }): void {
  const stem = (given ?? (base === undefined ? "game" : "house")).replace(/\.rules$/i, "");
  const file = `${stem}.rules`;
  const [name, label] = [camelCase(basename(stem)), capital(basename(stem).replace(/[-_\s]+/g, " "))];
  if (/[/\\]$/.test(stem) || !compile(`ruleset ${name}\n`).ruleset) {
    throw new WrongCall(`"${stem}" can't name a ruleset. Give a name that starts with a letter, such as my-game.`);
  }
  if (existsSync(file))
    throw new Failure(`${file} is there already, and was left as it is. Give another name.`, { code: "file" });

  const text =
    base === undefined
      ? starterRuleset(name, label)
      : starterVariant(name, pathTo(base, file), analyseRules(base).ruleset, label);
  writeNew(dirname(file), new Map([[basename(file), text]]));

  const shown = (path: string): string =>
    /^[\p{L}\p{N}_./@-]+$/u.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
  const next =
    base === undefined
      ? `roll ${shown(file)} skillCheck actor.ranks.Climbing=Trained skill=Climbing dc=15`
      : `diff ${shown(base)} ${shown(file)}`;
  print(
    [
      `Wrote ${file}. Next, try:`,
      ...[`test ${shown(file)}`, next, `play ${shown(file)}`].map((each) => `  dicewright ${each}`),
    ].join("\n"),
  );
}

/** A file is named from the variant's own folder, and anything else as it was given. */
function pathTo(base: string, variant: string): string {
  if (!isFile(base)) return base;
  const path = relative(dirname(variant), base).replaceAll(sep, "/");
  return path.startsWith("../") ? path : `./${path}`;
}
