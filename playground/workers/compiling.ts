// From the files being edited to what the panels need, by way of the language service.
import type { Analysis } from "../../compiler/analysis.ts";
import type { Diagnostic } from "../../compiler/diagnostics/diagnostic.ts";
import { bundledSource, compile } from "../../compiler/index.ts";
import type { Place } from "../../compiler/service/api.ts";
import { LanguageService } from "../../compiler/service/index.ts";
import type { Span } from "../../grammar/syntax.ts";
import type { Description } from "../../runtime/api.ts";
import type { Ruleset } from "../../runtime/format.ts";
import { load } from "../../runtime/index.ts";
import { type Files, type Project, pathFrom } from "../project/project.ts";

export interface Checked {
  /** The file that the results are of: the one in the editor, or the ruleset that uses it. */
  root: string;
  broken: boolean;
  diagnostics: Diagnostic[];
  /** Where each example stands, and each of its trials. */
  examples: (Place & { trials: Place[] })[];
}

interface Loadable {
  json: string;
  description: Description;
}

export interface Compiled extends Loadable {
  examples: Ruleset["examples"];
  /** The ruleset that this one is a variant of. */
  base?: Loadable;
}

const service = new LanguageService();
let open: Files = {};
let lastBase: { key: string; base?: Loadable } | undefined;

/** The service, told of whatever has changed since it was last asked. */
export function serviceOn(files: Files): LanguageService {
  for (const path of Object.keys(open)) if (!(path in files)) service.close(path);
  for (const [path, text] of Object.entries(files)) if (open[path] !== text) service.update(path, text);
  open = files;
  return service;
}

export function check({ files, active }: Project): { checked: Checked; compiled?: Compiled } {
  const analysis = serviceOn(files).analysis(active);
  const { ruleset, diagnostics } = analysis;
  const root = service.rootOf(active);
  const placeOf = ({ source, start, end }: Span): Place => ({ file: source.file, start, end });
  const examples = analysis.examples.map(({ span, trials }) => ({ ...placeOf(span), trials: trials.map(placeOf) }));
  return {
    checked: { root, broken: !ruleset, diagnostics, examples },
    compiled: ruleset && { ...loadable(ruleset), examples: ruleset.examples, base: baseOf(analysis, root, files) },
  };
}

function loadable(ruleset: Ruleset): Loadable {
  return { json: JSON.stringify(ruleset), description: load(ruleset).describe() };
}

/** The first ruleset that the variant extends. It is compiled again only when a file other than the variant changes. */
function baseOf({ program, sources }: Analysis, root: string, files: Files): Loadable | undefined {
  const named = program.header?.bases[0]?.path.text;
  if (named === undefined) return undefined;
  const key = JSON.stringify([root, named, sources.filter(({ file }) => file !== root && file in files)]);
  if (lastBase?.key !== key) {
    const resolve = (path: string, from: string): { file: string; text: string } | undefined => {
      const file = pathFrom(from, path) ?? "";
      return Object.hasOwn(files, file) ? { file, text: files[file] as string } : undefined;
    };
    const source = resolve(named, root) ?? bundledSource(named);
    const ruleset = source && compile(source.text, { file: source.file, resolve }).ruleset;
    lastBase = { key, base: ruleset && loadable(ruleset) };
  }
  return lastBase.base;
}
