// The rule being asked about and its input, which Roll and Odds share.
import { useMemo } from "react";
import type { Description, Input, Options } from "../../runtime/api.ts";
import type { Field, Trial } from "../../runtime/format.ts";
import { getState, setState, useStore } from "../store.ts";
import type { Compiled } from "../workers/compiling.ts";
import type { Subject } from "../workers/engine.worker.ts";
import { exampleInput, fitFields, openingRule, type Types } from "./values.ts";

export interface Setup {
  compiled: Compiled;
  subject: Subject;
  types: Types;
  rule: Description["rules"][number];
  input: Input;
  /** Why there is no form, and so no input. */
  problem?: string;
}

export function useSetup(): Setup | undefined {
  const compiled = useStore((state) => state.compiled);
  const question = useStore((state) => state.question);
  return useMemo(() => {
    if (!compiled) return undefined;
    const { description, samples, json } = compiled;
    const { rules, types } = description;
    const rule = rules.find(({ name }) => name === question.rule) ?? openingRule(rules, samples);
    if (!rule) return undefined;
    try {
      const given = { ...exampleInput(rule, samples, rules), ...question.inputs?.[rule.name] };
      const options = chosenOptions(description.options, question.options ?? {}, types);
      return { compiled, subject: { json, options }, types, rule, input: fitFields(rule.inputs, given, types) };
    } catch (error) {
      return { compiled, subject: { json, options: {} }, types, rule, input: {}, problem: (error as Error).message };
    }
  }, [compiled, question]);
}

/** Those of `chosen` that the rules still have. The rest follow their defaults as those are edited. */
export function chosenOptions(fields: readonly Field[], chosen: Options, types: Types): Options {
  const set = fields.filter(({ name }) => Object.hasOwn(chosen, name));
  return fitFields(set, chosen, types);
}

export function chooseRule(rule: string): void {
  setState({ question: { ...getState().question, rule } });
}

/** Replaces what the designer has set for a rule. Without `input`, the rule goes back to its example. */
export function setInput(rule: string, input?: Input): void {
  const { question } = getState();
  setState({ question: { ...question, rule, inputs: { ...question.inputs, [rule]: { ...input } } } });
}

/** Fills in the form as an example's trial does. What that leaves out takes its default. */
export function setUpTrial({ rule, input, options = {} }: Trial): void {
  const fields = getState().compiled?.description.rules.find(({ name }) => name === rule)?.inputs ?? [];
  setInput(rule, Object.fromEntries(fields.map(({ name }) => [name, input[name] ?? null])));
  setOptions(options);
}

export function setOptions(options: Options): void {
  setState({ question: { ...getState().question, options } });
}
