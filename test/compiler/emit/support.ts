import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../../scripts/files.ts";

/** What the strictest `tsc` says of the TypeScript files in a consumer's project. */
export function strictErrors(folder: string, more: object = {}): string {
  const flags =
    `strict noUnusedLocals noUnusedParameters noUncheckedIndexedAccess exactOptionalPropertyTypes noImplicitReturns
    noPropertyAccessFromIndexSignature noImplicitOverride noFallthroughCasesInSwitch verbatimModuleSyntax noEmit`.split(
      /\s+/,
    );
  const compilerOptions = {
    ...Object.fromEntries(flags.map((flag) => [flag, true])),
    target: "es2022",
    module: "nodenext",
    types: [],
    ...more,
  };
  writeFileSync(
    join(folder, "tsconfig.json"),
    JSON.stringify({ compilerOptions, include: ["*.ts", "generated/*.ts"] }),
  );
  const { stdout, stderr } = spawnSync(process.execPath, [join(root, "node_modules/typescript/bin/tsc")], {
    cwd: folder,
    encoding: "utf8",
  });
  return stdout + stderr;
}

/** Names and text that would be code, or would break it, if they were written carelessly. */
export const awkward = String.raw`/// Ends a comment */ globalThis.escaped = 1; /* @ts-nocheck </script> ${"`$"}{x}${"`"}
ruleset awkward "It's \"</script>\" */ \\" version 1.0.0
authors "*/ A. Uthor", "<img src=x onerror=alert(1)>"
parties Error, 隠密

/// */ @deprecated
choices string: class, 隠密, null
choices Record: Partial, Promise
tiers Options: Low, High

sheet Object {
  class:     number = 1
  undefined: optional number
  given:     string = 隠密
  value:     number per string = 0
  path:      optional Record
}
sheet ObjectInput { x́ʹ: number = 2 }

option try = 2

rule class(new: number, run: number = 3) = new + run + try
rule run(Math: number) = max(Math, 0)
rule runRule = 7
rule then = 8
rule default = 9
rule Error(arguments: text) = "'{arguments}' ${"`$\\{x}`"} \\ */"
rule 隠密(eval: Object, unused: ObjectInput) = eval.undefined otherwise eval.value[eval.given]
rule Math(a: number) = abs(a)
rule JSON = 1
rule narrow(n: number, o: Options) = if n is 1 then (if n is 2 then 1 else 2) else if o is Low then (if o is High then 3 else 4) else 5

check explain(this: Object) {
  roll d20
  add this.class as "*/ \"quoted\""
  outcome null when natural is 1
  outcome undefined otherwise
  offer await "</script>" to Error then reroll
  result super = 1 when await
  result setup = 2
}
`;
