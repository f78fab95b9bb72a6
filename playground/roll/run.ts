// One roll at the table. It is replayed from the start whenever anything changes, so the same dice meet the new rules.
import type { Answer, Decision, Explanation, Input, Receipt, Rules, View } from "../../runtime/api.ts";

export interface RollRequest {
  rule: string;
  input: Input;
  seed: number;
  /** Faces typed by hand. When they run out, the roll waits for another. */
  faces?: readonly number[];
  /** By decision id or name. */
  answers: Readonly<Record<string, Answer>>;
  /** The party whose view is wanted. Without one, everything is shown. */
  party?: string;
}

export interface Rolled extends Pick<View, "hidden" | "waitingOn"> {
  rule: string;
  seed: number;
  explanation?: Explanation;
  /** The rule's value, or a check's own fields. */
  value?: unknown;
  decision?: Decision;
  die?: { sides: number; faces?: readonly number[] };
  receipt?: Pick<Receipt, "spent" | "changed">;
  /** How many typed faces the roll had no use for. */
  spare: number;
}

export function roll(rules: Rules, request: RollRequest): Rolled {
  try {
    return played(rules, request);
  } catch (error) {
    // Even that a roll failed may give its hidden dice away.
    const { rule, seed, party } = request;
    if (party === undefined || rules.view(error as Error, party).error !== undefined) throw error;
    return { rule, seed, hidden: true, spare: 0 };
  }
}

function played(rules: Rules, { rule, input, seed, faces, answers, party }: RollRequest): Rolled {
  const left = [...(faces ?? [])];
  let step = rules.start(rule, input, faces ? { askDice: true } : { seed });
  while (step.status !== "done") {
    const answer = step.status === "die" ? left.shift() : (answers[step.decision.id] ?? answers[step.decision.name]);
    if (answer === undefined) break;
    step = rules.resume(step.state, answer);
  }
  const spare = step.status === "done" ? left.length : 0;
  const die = step.status === "die" ? step.die : undefined;

  if (party !== undefined) {
    const { hidden, waitingOn, decision, explanation, result } = rules.view(step, party);
    const value = hidden ? result : explanation?.value;
    return { rule, seed, hidden, waitingOn, decision, explanation, value, ...(hidden ? { spare: 0 } : { die, spare }) };
  }
  const explanation = rules.explain(step);
  const isCheck = rules.ruleset.rules.some(({ name, kind }) => name === rule && kind === "check");
  return {
    rule,
    seed,
    hidden: false,
    explanation,
    value: explanation.value,
    decision: step.status === "decision" ? step.decision : undefined,
    receipt: step.status === "done" && isCheck ? { spent: step.result.spent, changed: step.result.changed } : undefined,
    die,
    spare,
  };
}

/** Faces as people type them: `19, 4`, `19 4` or `−1; 0`. Throws on anything else. */
export function readFaces(text: string): number[] {
  const words = text.split(/[\s,;]+/).filter((word) => word !== "");
  return words.map((word) => {
    const face = /^[-−–+]?\d+$/.test(word) ? Number(word.replace(/^[−–]/, "-")) : Number.NaN;
    if (!Number.isSafeInteger(face))
      throw new Error(`"${word}" isn't the face of a die. Type whole numbers, such as 19, 4.`);
    return face;
  });
}
