import { Dices } from "lucide-react";
import { type ReactNode, useCallback, useRef } from "react";
import { create } from "zustand";
import type { Answer } from "../../runtime/api.ts";
import { Segments } from "../forms/basics.tsx";
import { RuleForm } from "../forms/RuleForm.tsx";
import type { Setup } from "../forms/setup.ts";
import { Distribution } from "../odds/Distribution.tsx";
import { useOdds } from "../odds/useOdds.ts";
import { Waiting } from "../shell/Waiting.tsx";
import { subscribe } from "../store.ts";
import { lanes } from "../workers/lanes.ts";
import { useAnswer } from "../workers/useAnswer.ts";
import { Prompt } from "./Prompt.tsx";
import { Result } from "./Result.tsx";
import { readFaces } from "./run.ts";

interface Table {
  seed: number;
  typed: string;
  answers: Record<string, Answer>;
  party: string;
}

/** No party's name has a space in it. */
const everything = "no party";

function freshRoll(): Omit<Table, "party"> {
  return { seed: crypto.getRandomValues(new Uint32Array(1))[0] as number, typed: "", answers: {} };
}

/** Outside the panel, so that the roll is still there after a look at another tab. */
const useTable = create<Table>(() => ({ ...freshRoll(), party: everything }));

subscribe((now, before) => {
  const otherRule = before.question.rule !== now.question.rule && now.question.inputs === before.question.inputs;
  if (now.opening !== before.opening || otherRule) useTable.setState(freshRoll());
  else if (now.question !== before.question) useTable.setState({ answers: {} });
});

export function RollPanel({ setup }: { setup: Setup }): ReactNode {
  const { subject, rule, input, compiled } = setup;
  const { parties } = compiled.description;
  const { seed, typed, answers, party: chosen } = useTable();
  const party = parties.includes(chosen) ? chosen : undefined;
  const rolls = rule.effect !== "pure";
  const card = useRef<HTMLElement>(null);

  const rolled = useAnswer(
    useCallback(
      async (signal: AbortSignal) => {
        const faces = typed.trim() === "" ? undefined : readFaces(typed);
        return lanes.rolls.run(
          (api) => api.roll(subject, { rule: rule.name, input, seed, faces, answers, party }),
          signal,
        );
      },
      [subject, rule, input, seed, typed, answers, party],
    ),
  );
  const odds = useOdds(setup, rolls);
  const result = rolled.value?.rule === rule.name ? rolled.value : undefined;

  function answer(id: string, given: Answer): void {
    useTable.setState({ answers: { ...answers, [id]: given } });
    // The button that was pressed is about to go.
    card.current?.focus({ preventScroll: true });
  }

  return (
    <>
      <RuleForm setup={setup} />
      {rolls && (
        <div className="roll-bar">
          <button type="button" className="primary large" onClick={() => useTable.setState(freshRoll())}>
            <Dices /> Roll
          </button>
          <label className="field">
            <span>Or type your dice</span>
            <input
              type="text"
              placeholder="19, 4"
              autoComplete="off"
              value={typed}
              onChange={(event) => useTable.setState({ typed: event.target.value })}
            />
          </label>
          {parties.length > 0 && (
            <div className="field wide">
              <span>View as</span>
              <Segments
                label="View as"
                value={party ?? everything}
                rows={[{ name: everything, label: "All" }, ...parties.map((name) => ({ name, label: name }))]}
                onChange={(to) => useTable.setState({ party: to })}
              />
            </div>
          )}
        </div>
      )}
      <div className="pair">
        <section className="card result" aria-label="Result" aria-live="polite" tabIndex={-1} ref={card}>
          <Waiting answered={rolled} doing="Rolling" />
          {result && (
            <div key={result.seed}>
              <Result setup={setup} rolled={result} party={party} />
              {result.decision && (
                <Prompt
                  key={result.decision.id}
                  decision={result.decision}
                  onAnswer={(given) => answer(result.decision?.id ?? "", given)}
                />
              )}
              {result.die && <NextDie die={result.die} typed={typed} />}
              {result.spare > 0 && (
                <p className="hint">This roll had no use for the last {result.spare} that you typed.</p>
              )}
            </div>
          )}
        </section>
        {rolls && odds.field && (
          <section className="card" aria-label="Chances">
            <h2>Chances</h2>
            <Distribution odds={odds} />
          </section>
        )}
      </div>
    </>
  );
}

function NextDie({
  die: { sides, faces },
  typed,
}: {
  die: { sides: number; faces?: readonly number[] };
  typed: string;
}): ReactNode {
  const offered = faces ? [...new Set(faces)] : Array.from({ length: sides > 20 ? 0 : sides }, (_, index) => index + 1);
  const add = (face: number): void => useTable.setState({ typed: `${typed.replace(/[\s,;]+$/, "")}, ${face}` });
  return (
    <fieldset className="prompt">
      <legend>Now roll {faces ? "the next die" : `a d${sides}`}</legend>
      <p>{offered.length > 0 ? "What does it show?" : "Add what it shows to the dice that you typed."}</p>
      <div className="buttons">
        {offered.map((face) => (
          <button type="button" key={face} onClick={() => add(face)}>
            {face}
          </button>
        ))}
      </div>
    </fieldset>
  );
}
