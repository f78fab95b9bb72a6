// Finds the table in separated text, among the titles, margins and empty rows that spreadsheets save with it.
import Papa from "papaparse";
import { type Cell, cited, type Findings, oneLine, type Place, type Sheet, tidy } from "./sheet.ts";

/** Least likely to turn up in a sentence first, since a tie goes to the earlier. */
const separators = ["\t", ";", ",", "|"];

const mostCells = 250_000;

/** Excel's `sep=;` line, a code fence, or the rule under a Markdown header. */
const decoration = /^(?:sep=.?|```\w*|(?::?-{3,}:?)+)$/i;

/** As a spreadsheet shows it: `Cell B4`. */
export function spreadsheetPlace({ row, column }: Place): string {
  let letters = "";
  for (let rest = column; rest > 0; rest = Math.floor((rest - 1) / 26)) {
    letters = String.fromCharCode(65 + ((rest - 1) % 26)) + letters;
  }
  return `Cell ${letters}${row}`;
}

export function readSeparated(saved: string, separator: string | undefined, findings: Findings): Sheet | undefined {
  const text = saved.replace(/\r\n?/g, "\n");
  const lines = linesOf(text, separator ?? separatorOf(text), findings);
  if (!lines) return undefined;
  const start = headerIndex(lines);
  const header = lines[start];
  if (!header) return { title: [], header: [], rows: [] };

  const [corner] = filled(header);
  if (start > 0 || filled(header).length === 1) findings.note(corner, "Took this row to be the header.");

  const body = lines.slice(start + 1);
  const used = new Set(body.flatMap((line) => filled(line).map((cell) => cell.column)));
  const columns = header.filter((cell) => cell.text !== "" || used.has(cell.column));
  const rows = body.filter((line) => fits(line, header, columns, findings));
  return {
    title: lines.slice(0, start).map(titleOf),
    header: columns,
    rows: rows.map((line) => columns.flatMap((heading) => line[heading.column - 1] ?? [])),
  };
}

/** The lines that hold anything. A sheet may be saved with a million that don't, so those aren't kept or counted. */
function linesOf(text: string, delimiter: string, findings: Findings): Cell[][] | undefined {
  const lines: Cell[][] = [];
  let [row, cells] = [0, 0];
  Papa.parse<string[]>(text, {
    delimiter,
    newline: "\n",
    step({ data: fields, errors }, parser): void {
      row++;
      if (fields.every((field) => field === "") && errors.length === 0) return;
      cells += fields.length;
      if (errors.length > 0) {
        const column = fields.findIndex((field) => field.includes('"')) + 1 || fields.length;
        const advice = 'A cell that starts with a quotation mark must end with one. Inside it, write each " twice.';
        findings.problem({ row, column }, advice);
      } else if (cells > mostCells) {
        findings.problem({ row, column: 1 }, "This row passes the limit of 250,000 cells. Import the sheet in parts.");
      } else {
        const line = fields.map((field, column) => cellOf(field, row, column + 1));
        if (filled(line).length > 0 && !decoration.test(line.map((cell) => cell.text).join(""))) lines.push(line);
        return;
      }
      parser.abort();
    },
  });
  return findings.problems.length > 0 ? undefined : lines;
}

/** The library's own guess is thrown by a title above a narrow table, so count the lines that each one splits. */
function separatorOf(text: string): string {
  const split = separators.map(
    (delimiter) =>
      Papa.parse<string[]>(text, { delimiter, newline: "\n", preview: 200 }).data.filter((fields) => fields.length > 1)
        .length,
  );
  return separators[split.indexOf(Math.max(...split))] ?? ",";
}

function cellOf(field: string, row: number, column: number): Cell {
  // After `, ` the quotes are still the file's and not the cell's.
  return { text: tidy(field.replace(/^ +"([^"]*)" *$/, "$1")), row, column };
}

function filled(line: readonly Cell[]): Cell[] {
  return line.filter((cell) => cell.text !== "");
}

/** The header is the first line that is more than half as full as a usual one. Titles are emptier. */
function headerIndex(lines: readonly Cell[][]): number {
  const counts = lines.map((line) => filled(line).length);
  const wide = counts.filter((count) => count > 1).sort((a, b) => a - b);
  const usual = wide[wide.length >> 1] ?? 1;
  // Over a single column, only an empty row sets a title apart.
  const [first = 0, second = 0, third] = lines.slice(0, 3).map((line) => line[0]?.row);
  if (usual === 1 && second > first + 1 && third === second + 1) return 1;
  return counts.findIndex((count) => count > usual / 2);
}

function titleOf(line: readonly Cell[]): string {
  const words = filled(line).map((cell) => cell.text);
  return oneLine(words.join(" ")).replace(/^#+ */, "");
}

function fits(line: readonly Cell[], header: readonly Cell[], columns: readonly Cell[], findings: Findings): boolean {
  const extra = filled(line.slice(header.length))[0];
  if (extra) {
    findings.problem(
      extra,
      `This row has ${line.length} cells and the header has ${header.length}, so ${cited(extra)} is in no column. A cell that holds the separator needs quotes around it.`,
    );
  }
  const lacking = columns.find((heading) => heading.column > line.length);
  if (lacking) {
    findings.problem(
      { row: line[0]?.row ?? 0, column: lacking.column },
      `This row ends before the column ${cited(lacking)}. Give it a cell for every heading.`,
    );
  }
  return !extra && !lacking;
}
