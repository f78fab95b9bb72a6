import { buildPlayground } from "../../scripts/build/playground.ts";
import { findChromium } from "./chromium.ts";

export async function setup() {
  findChromium();
  await import("../../scripts/generate.ts");
  await buildPlayground();
}
