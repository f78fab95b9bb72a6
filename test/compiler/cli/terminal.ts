import { spawn, spawnSync } from "node:child_process";
import { onTestFinished, vi } from "vitest";
import { cliArguments } from "./run.ts";

export const hasPython = process.platform !== "win32" && spawnSync("python3", ["--version"]).status === 0;

/** Runs the command line on a real pseudo-terminal, which Python's standard library provides. */
export async function onTerminal(args: string[], cwd: string, env = {}) {
  const script = "import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))";
  const child = spawn("python3", ["-c", script, process.execPath, ...(await cliArguments()), ...args], {
    cwd,
    env: { ...process.env, TERM: "xterm", NO_COLOR: "", ...env },
  });
  onTestFinished(() => void child.kill());
  let screen = "";
  let read = 0;
  child.stdout.setEncoding("utf8").on("data", (text) => {
    screen += text;
  });
  const closed = new Promise((resolve) => child.on("close", resolve));
  return {
    async answer(question: string, keys: string) {
      await vi.waitFor(
        () => {
          if (!screen.includes(question, read)) throw new Error(`Never asked ${question}:\n${screen}`);
        },
        { timeout: 60_000 },
      );
      read = screen.length;
      child.stdin.write(keys);
    },
    ended: async () => ({ code: await closed, screen }),
  };
}
