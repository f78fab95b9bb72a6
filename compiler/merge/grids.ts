// How the cells of a grid name its rows and columns.
import { nameOfLabel } from "../../grammar/names.ts";
import type * as Syntax from "../../grammar/syntax.ts";
import { sourceText } from "../diagnostics/reporter.ts";

export function isRowSet(declaration: Syntax.Declaration | undefined): declaration is Syntax.RowSet {
  return ["choices", "tiers", "skills", "effects"].includes(declaration?.kind ?? "");
}

export function labelOfCell({ text, value }: Syntax.Cell): string {
  const [only, more] = value?.kind === "text" ? value.parts : [];
  return typeof only === "string" && more === undefined ? only : text;
}

/** `Max Load` is `maxLoad`, and `DC` is `dc`. */
export function columnName(heading: Syntax.Cell): string {
  return nameOfLabel(labelOfCell(heading).replace(/^\p{Lu}+(?!\p{L})|^\p{Lu}/u, (capitals) => capitals.toLowerCase()));
}

/** The same for a key however it is spelt. */
export function keyOf(node: Syntax.Expression): string {
  switch (node.kind) {
    case "name":
      return node.text;
    case "member":
      return node.name.text;
    case "number":
      return String(node.value);
    case "unary":
      return (node.operator === "-" ? "-" : "") + keyOf(node.operand);
    case "range":
      return `${node.low ? keyOf(node.low) : ""}..${node.high ? keyOf(node.high) : ""}`;
    case "list":
      return `[${node.items.map(keyOf).join(", ")}]`;
    default:
      return sourceText(node.span);
  }
}

export function keyOfCell(cell: Syntax.Cell): string {
  const { value } = cell;
  return value && ["member", "number", "unary", "range", "list"].includes(value.kind)
    ? keyOf(value)
    : nameOfLabel(labelOfCell(cell));
}

export function rowName({ cells }: Syntax.GridRow): string {
  return cells[0] ? nameOfLabel(labelOfCell(cells[0])) : "";
}

export function withCell(grid: Syntax.Grid, row: number, column: number, cell: Syntax.Cell): Syntax.Grid {
  const old = grid.rows[row] as Syntax.GridRow;
  return { ...grid, rows: grid.rows.with(row, { ...old, cells: old.cells.with(column, cell) }) };
}
