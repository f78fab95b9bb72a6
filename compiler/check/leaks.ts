// Being asked a question can give hidden dice away.
import { DICE } from "../wide/influence.ts";
import type { Sources } from "../wide/terms.ts";
import type { Scope } from "./scope.ts";

export function checkLeaks(scope: Scope, influences: ReadonlyMap<string, Sources>): void {
  const { checker, frame } = scope;
  const { decisions, hides } = frame;
  const exposed = new Set([...influences].flatMap(([key, sources]) => (sources & DICE ? [key] : [])));
  for (const key of decisions) {
    const { party = "", name } = checker.decisions[key] ?? {};
    const asked = checker.asked.get(key);
    if (!asked || !hides.has(party)) continue;
    // A decision's id counts how often its name has come up, whoever was asked.
    const namesake = [...exposed].some(
      (other) => checker.decisions[other]?.name === name && checker.decisions[other]?.party !== party,
    );
    if (!namesake && (asked.reveals || !exposed.has(key))) continue;
    const message = `Being asked about "${name}" would tell ${party} something of dice that may be hidden from them.`;
    scope.report("secret-leak", asked.span, message, {
      help: namesake
        ? "Another party's decision has the same name, and they are numbered together. Rename one."
        : "If the rules mean that to happen, add `reveals` to the decision. If not, ask whatever the dice say.",
    });
  }
}
