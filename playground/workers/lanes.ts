// Each kind of work has its own worker, so that a slow question never holds up typing or rolling.
import type { Compiler } from "./compiler.worker.ts";
import CompilerWorker from "./compiler.worker.ts?worker";
import type { Engine } from "./engine.worker.ts";
import EngineWorker from "./engine.worker.ts?worker";
import { Lane } from "./lane.ts";

const compilerLane = (): Lane<Compiler> => new Lane(() => new CompilerWorker(), 2000);
const engineLane = (): Lane<Engine> => new Lane(() => new EngineWorker(), 400);

export const lanes = {
  language: compilerLane(),
  output: compilerLane(),
  odds: engineLane(),
  trends: engineLane(),
  rolls: engineLane(),
  examples: engineLane(),
};
