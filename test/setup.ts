export async function setup() {
  await import("../scripts/generate.ts");
}
