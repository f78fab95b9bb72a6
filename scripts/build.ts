import "./generate.ts";
import { buildCli } from "./build/cli.ts";

await buildCli();
