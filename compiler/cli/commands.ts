/** In the order of `--help`. Each is a file in commands/ that exports `define`, and is loaded only when it is used. */
export const commands: Record<string, string> = {
  init: "start a ruleset or a variant",
  check: "report every mistake in the rules",
  test: "run the rules' examples",
  roll: "run a rule or roll dice, and explain the result",
  odds: "give the exact odds of a rule or of dice",
  diff: "show what a variant changes, and what that does to the odds",
  play: "open the playground",
  fmt: "tidy rules files",
  import: "turn a spreadsheet into a table",
  build: "compile to JSON and TypeScript",
  pack: "make an npm package of the rules",
  docs: "make the rulebook",
  serve: "answer JSON requests, one to a line, for apps in other languages",
  lsp: "run the language server for an editor",
};
