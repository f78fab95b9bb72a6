import { RotateCcw } from "lucide-react";
import type { ReactNode } from "react";
import type { Rule } from "../../runtime/format.ts";
import { useStore } from "../store.ts";
import { Fold } from "./basics.tsx";
import { Fields } from "./Control.tsx";
import { chooseRule, type Setup, setInput, setOptions } from "./setup.ts";
import { fieldsInWords, fitFields } from "./values.ts";

const kinds: Record<Rule["kind"], string> = {
  check: "Checks",
  formula: "Formulas",
  table: "Tables",
  modifiers: "Modifiers",
  checklist: "Checklists",
};

export function RuleForm({ setup }: { setup: Setup }): ReactNode {
  const { compiled, subject, types, rule, input } = setup;
  const { rules, options } = compiled.description;
  const edits = useStore((state) => state.question.inputs?.[rule.name]);
  const edited = Object.keys({ ...edits, ...subject.options }).length > 0;
  const optionValues = fitFields(options, subject.options, types);
  const reset = (): void => {
    setInput(rule.name);
    setOptions({});
  };
  return (
    <section className="rule-form" aria-label="Rule and input">
      <header>
        <select aria-label="Rule" value={rule.name} onChange={(event) => chooseRule(event.target.value)}>
          {Object.entries(kinds).map(([kind, heading]) => {
            const members = rules.filter((each) => each.kind === kind);
            return (
              members.length > 0 && (
                <optgroup key={kind} label={heading}>
                  {members.map(({ name, label }) => (
                    <option key={name} value={name}>
                      {label}
                    </option>
                  ))}
                </optgroup>
              )
            );
          })}
        </select>
        {edited && (
          <button type="button" className="quiet small" onClick={reset}>
            <RotateCcw /> Reset
          </button>
        )}
      </header>
      {rule.doc && <p className="doc">{rule.doc}</p>}
      <div className="fields" key={rule.name}>
        <Fields
          fields={rule.inputs}
          values={input}
          types={types}
          // Null, unlike a missing key, goes on overriding the example after it is stored.
          onChange={(name, value) => setInput(rule.name, { ...edits, [name]: value ?? null })}
        />
        {options.length > 0 && (
          <Fold label="Options" summary={fieldsInWords(options, optionValues, types) || "As written"}>
            <Fields
              fields={options}
              values={optionValues}
              types={types}
              onChange={(name, value) => setOptions({ ...subject.options, [name]: value })}
            />
          </Fold>
        )}
      </div>
    </section>
  );
}
