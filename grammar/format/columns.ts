import stringWidth from "string-width";

/** A wider cell sticks out of its column, so that one essay doesn't pad every other row to its length. */
const widest = 120;

/** How many columns of a fixed-width font the text takes. */
function widthOf(text: string): number {
  return /[^ -~]/.test(text) && text.length < widest * 4 ? stringWidth(text) : text.length;
}

export function columnWidths(rows: readonly (readonly string[])[]): number[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [index, cell] of row.entries()) {
      const width = widthOf(cell);
      widths[index] = Math.max(widths[index] ?? 0, width > widest ? 0 : width);
    }
  }
  return widths;
}

export function pad(text: string, width: number, right = false): string {
  const space = " ".repeat(Math.max(0, width - widthOf(text)));
  return right ? space + text : text + space;
}

/** Lines up the parts of some lines. A line's last part pushes no column out, since nothing follows it. */
export function alignParts(lines: readonly (readonly string[])[]): string[] {
  const leading = lines.map((parts) =>
    parts.slice(
      0,
      parts.findLastIndex((part) => part !== ""),
    ),
  );
  const widths = columnWidths(leading);
  return leading.map((parts, line) => {
    const padded = parts.map((part, index) => pad(part, widths[index] ?? 0)).filter((part) => part !== "");
    return [...padded, lines[line]?.[parts.length]].join(" ");
  });
}
