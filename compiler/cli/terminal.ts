import pico from "picocolors";

export type Colours = ReturnType<typeof pico.createColors>;

function coloursOf(stream: NodeJS.WriteStream): Colours {
  return pico.createColors(stream.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== "dumb");
}

/** For stdout. They do nothing off a terminal, or with NO_COLOR. */
export const colours: Colours = coloursOf(process.stdout);
/** For stderr. */
export const errorColours: Colours = coloursOf(process.stderr);

/** A stranger's label must not drive the terminal, so every control character but a colour is shown as `�`. */
export function printable(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it looks for.
  return text.replace(/(?!\x1b\[(?:[1-4]|2[2-4]|3\d|90)m|\r\n)[\x00-\x08\x0b-\x1f\x7f-\x9f]/g, "\ufffd");
}

/** Writes a line for a person to stdout. */
export function print(text = ""): void {
  process.stdout.write(`${printable(text)}\n`);
}

/** Writes a line to stderr: errors, warnings and progress. */
export function printError(text = ""): void {
  process.stderr.write(`${printable(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

/** `1 error`, `2 errors`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
