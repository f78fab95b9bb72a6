import { type Command, Option } from "commander";
import { launch } from "../../lsp/launch.ts";

export function define(command: Command): void {
  command
    .option("--stdio", "talk over stdin and stdout, which it always does")
    // VS Code's client adds this, and the library reads it to stop when the editor does.
    .addOption(new Option("--clientProcessId <PID>").hideHelp())
    .action(launch);
}
