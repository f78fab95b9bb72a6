import { strToU8, zipSync } from "fflate";
import type { Files } from "../project/project.ts";

export function download(name: string, content: string | Uint8Array<ArrayBuffer>): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function downloadZip(name: string, files: Iterable<readonly [path: string, text: string]>): void {
  const zipped = zipSync(Object.fromEntries([...files].map(([path, text]) => [path, strToU8(text)])));
  download(name, zipped as Uint8Array<ArrayBuffer>);
}

/** One file as itself, and several as a zip. */
export function downloadProject(files: Files): void {
  const entries = Object.entries(files);
  const [only] = entries;
  if (only && entries.length === 1) download(...only);
  else downloadZip("rules.zip", entries);
}
