// Defines and calls the functions that rules, tables, columns and derived values all become.
import type { Node, Span } from "../../grammar/syntax.ts";
import { DEEPEST_CALL } from "../limits.ts";
import {
  type Act,
  block,
  COPY,
  EFFECT,
  inherited,
  operation,
  read,
  type Term,
  Trait,
  traitsOf,
  traitsOfActs,
  type Variable,
  variable,
} from "../wide/terms.ts";
import type { Callable, Input } from "./checker.ts";
import { BROKEN, type Scope } from "./scope.ts";
import { isUnknown, UNKNOWN } from "./types.ts";

export interface Signature {
  inputs: Input[];
  params: Variable[];
  /** Works out the defaults that aren't plain values. */
  prologue: Act[];
}

export function defineFunction(
  scope: Scope,
  name: string,
  span: Span,
  signature: Signature,
  acts: Act[],
  result: Term,
): Callable {
  const { checker, frame } = scope;
  const body = signature.prologue.concat(acts);
  const traits = (traitsOfActs(body) | result.traits) & EFFECT;
  checker.functions.push({ name, span, params: signature.params, acts: body, result, traits });
  checker.quietCopies.decisions.set(name, frame.decisions);
  const height = frame.height + 1;
  if (height > DEEPEST_CALL) checker.callsTooDeep(span);
  const pays = [...new Map(frame.pays.map((paid) => [`${paid.place} ${paid.decision}`, paid])).values()];
  const type = height > DEEPEST_CALL ? UNKNOWN : result.type;
  return { name, inputs: signature.inputs, type, traits, hides: frame.hides, pays, stores: frame.stores, height };
}

/** A function of one value, which no host can call. */
export function ofOne(param: Variable): Signature {
  return { inputs: [], params: [param], prologue: [] };
}

export interface CallOptions {
  /** Explain its dice and modifiers as the caller's own. */
  merge?: boolean;
  without?: string;
}

export function call(
  scope: Scope,
  callee: Callable | undefined,
  args: Term[],
  span: Span,
  options: CallOptions = {},
): Term {
  if (!callee || isUnknown(callee.type)) return BROKEN;
  const { checker, frame } = scope;
  const merge = options.merge && { merge: true as const };
  frame.height = Math.max(frame.height, callee.height);
  for (const party of callee.hides) frame.hides.add(party);
  if (!callee.traits)
    return operation(callee.type, args, (given) => ({ op: "call", function: callee.name, args: given, ...merge }));

  const without = options.without ? [...frame.without, options.without] : frame.without;
  const all = [...(checker.quietCopies.decisions.get(callee.name) ?? [])];
  const silenced = all.filter((key) => isLeftOut(without, checker.decisions[key]?.name));
  const name = checker.quietCopies.without(callee.name, silenced);
  for (const key of all) if (!silenced.includes(key)) frame.decisions.add(key);
  for (const { place, decision } of callee.pays) {
    const payer = !silenced.includes(decision) && placeInCaller(scope, callee, args, place, span);
    if (payer) pay(scope, payer, decision, span);
  }
  for (const place of callee.stores) {
    const stored = placeInCaller(scope, callee, args, place, span);
    if (stored) frame.stores.add(stored);
  }
  if (scope.pool) scope.pool.unseen = true;

  const traits = silenced.length < all.length ? callee.traits : Trait.rolls;
  const into = variable("result", callee.type, inherited(traits | traitsOf(args)));
  const act: Act = {
    do: "plain",
    args,
    into: [into],
    traits,
    build: (given, [result]) => ({ do: "call", into: result as string, function: name, args: given, ...merge }),
  };
  return block([act], read(into), true);
}

/** Undefined for a sheet that the rules made, which no app stores. */
function placeInCaller(scope: Scope, callee: Callable, args: Term[], place: string, span: Span): string | undefined {
  const input = /^[^.[]*/.exec(place)?.[0] ?? "";
  const given = args[callee.inputs.findIndex(({ name }) => name === input)]?.place;
  // A run follows sheets to where they are stored, but knows a lone number only by its input's name.
  if (input === place ? given === input : !given?.includes(COPY)) return given && given + place.slice(input.length);
  const [problem, help] =
    input === place
      ? ["another name or value", `Pass on an input that is also called "${input}", or keep it in a sheet.`]
      : ["a copy made by `with`", "Pass the sheet itself, and give the difference as another input."];
  scope.report(
    "bad-place",
    span,
    `${callee.name} spends or sets ${place}, which would be lost: here it is ${problem}.`,
    { help },
  );
  return undefined;
}

export function isLeftOut(without: readonly string[], decision: string | undefined): boolean {
  return without.some((name) => name === "offers" || name === decision);
}

/** A check knows only of its own spending, so two checks must never draw on the same points in one run. */
export function pay(scope: Scope, place: string, decision: string, span: Span, own = false): void {
  const { pays, alternatives } = scope.frame;
  const holds = ({ span: outer }: Node, inner: Span): boolean =>
    outer.source === inner.source && outer.start <= inner.start && inner.end <= outer.end;
  const excludes = (site: Span): boolean =>
    site === span ||
    alternatives.some((branches) => branches.some((branch) => holds(branch, site) && !holds(branch, span)));
  const again = scope.loop === "repeat" || (scope.loop === "each" && !place.includes("[]"));
  const rival = pays.find((earlier) => earlier.place === place && !(own && earlier.own) && !excludes(earlier.site));
  if (again || rival) {
    const name = scope.checker.decisions[decision]?.name;
    scope.report(
      "spent-twice",
      span,
      `"${name}" is paid from ${place.replaceAll("[]", "[…]")}, which another check in this run may already have spent.`,
      {
        help: `Call the check \`without ${name}\`, or leave \`from\` out of its cost and let the app keep count.`,
      },
    );
  }
  pays.push({ place, decision, own, site: span });
}
