import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { commands } from "./commands.ts";
import { report } from "./failure.ts";

async function main(args: string[]): Promise<void> {
  const program = new Command("dicewright")
    .description("Compile, roll, weigh and publish tabletop game rules.")
    .version(manifest.version)
    .showHelpAfterError("Add --help to see how to call it.")
    .addHelpText("after", "\nRULES is a .rules file, a compiled ruleset.json, or a bundled ruleset such as nexus.")
    .exitOverride();
  const wanted = args[0] === "help" ? args[1] : args[0];
  for (const [name, summary] of Object.entries(commands)) {
    const command = program.command(name).description(summary);
    if (name === wanted) (await import(`./commands/${name}.ts`)).define(command);
  }
  await program.parseAsync(args, { from: "user" });
}

// A reader such as `head` may stop listening, which is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

const args = process.argv.slice(2);
main(args).catch((error: unknown) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else process.exitCode = report(error, args.includes("--json"));
});
