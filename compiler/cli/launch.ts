#!/usr/bin/env node
// Starts the bundled command line. Compiling its JavaScript takes longer than most commands do, so V8's compiled code
// is kept beside the bundle from each command's first run. Node has a cache of its own only from version 22.
import { readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { commands } from "./commands.ts";

const bundle = join(__dirname, "main.cjs");
const command = Object.keys(commands).find((name) => name === process.argv[2]) ?? "help";
const cache = join(__dirname, `${command}.cache`);
// V8 tells one source from another by its length alone.
const stamp = Buffer.from(`${statSync(bundle).ctimeMs}\n`);

function readCache(): Buffer | undefined {
  try {
    const saved = readFileSync(cache);
    return saved.subarray(0, stamp.length).equals(stamp) ? saved.subarray(stamp.length) : undefined;
  } catch {
    return undefined;
  }
}

function writeCache(script: Script): void {
  try {
    const draft = join(__dirname, `${process.pid}.cache`);
    writeFileSync(draft, Buffer.concat([stamp, script.createCachedData()]));
    renameSync(draft, cache);
  } catch {
    // An installation that can't be written to only starts more slowly.
  }
}

const cachedData = readCache();
const script = new Script(`(function(require,__filename){${readFileSync(bundle, "latin1")}\n})`, {
  filename: bundle,
  cachedData,
});
// By the end of a run that went well, all that the command needs has been compiled.
if (!cachedData || script.cachedDataRejected) process.on("exit", (code) => code === 0 && writeCache(script));
script.runInThisContext()(require, bundle);
