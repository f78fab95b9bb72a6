export function generatedFrom(source: string): string {
  return `<!-- Generated from ${source} by \`npm run reference\`. -->`;
}

export function table(headings: string[], rows: string[][]): string {
  const line = (cells: string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll("|", "\\|").replaceAll("\n", " ")).join(" | ")} |`;
  return [headings, headings.map(() => "---"), ...rows].map(line).join("\n");
}

export function page(blocks: (string | undefined)[]): string {
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
