// Cells pasted from a spreadsheet become a table. They are pasted as they are first, so undo brings them back.
import { dismiss, getState, notify } from "../store.ts";
import { lanes } from "../workers/lanes.ts";
import * as monaco from "./monaco.ts";

const heading = /^\s*(choices|tiers|skills|effects|table|stacking|extend|change)\b[^{]*$/;

/** Spreadsheets put tabs between cells. Rules text has them only at the start of a line, or beside its own punctuation. */
function looksLikeCells(text: string): boolean {
  const lines = text.split(/\r?\n/).filter((line) => line.trim() !== "");
  const celled = lines.filter((line) => /\S\t/.test(line));
  return celled.length >= 2 && celled.length * 2 >= lines.length && !lines.some((line) => /^\s*[|}]|\{\s*$/.test(line));
}

export async function tabulatePaste(editor: monaco.editor.ICodeEditor, range: monaco.Range): Promise<void> {
  const model = editor.getModel();
  const cells = model?.getValueInRange(range) ?? "";
  if (!model || !looksLikeCells(cells)) return;
  const version = model.getVersionId();
  const json = getState().compiled?.json;
  const { declaration, grid, problems, notes } = await lanes.language.run((api) => api.table(cells, json));
  if (editor.getModel() !== model || model.getVersionId() !== version) return;

  const line = range.startLineNumber;
  const before = model.getLineContent(line).slice(0, range.startColumn - 1);
  const startsLine = before.trim() === "";
  const above = startsLine ? (line > 1 ? model.getLineContent(line - 1) : "") : before;
  const table = heading.test(above) ? grid : declaration;
  if (table === undefined) {
    const reasons = problems.slice(0, 3).map((problem) => problem.message);
    notify({ topic: "paste", serious: true, message: `Those cells couldn't become a table. ${reasons.join(" ")}` });
    return;
  }
  const replaced = startsLine ? range.setStartPosition(line, 1) : range;
  editor.pushUndoStop();
  editor.executeEdits("paste", [{ range: replaced, text: startsLine ? table : `\n${table}`, forceMoveMarkers: true }]);
  editor.pushUndoStop();
  editor.revealRangeInCenterIfOutsideViewport(replaced, monaco.editor.ScrollType.Immediate);
  dismiss("paste");
  notify({
    topic: "paste",
    message: ["The cells are now a table. Undo leaves them as they were.", ...notes].join(" "),
  });
}
