import { Dices } from "lucide-react";
import { type MouseEvent, type ReactNode, useCallback, useRef } from "react";
import type { Answer } from "../../runtime/api.ts";
import { Segments } from "../forms/basics.tsx";
import type { Setup } from "../forms/setup.ts";
import { Chances } from "../odds/Chances.tsx";
import { useOdds } from "../odds/useOdds.ts";
import { Waiting } from "../shell/Waiting.tsx";
import { lanes } from "../workers/lanes.ts";
import { useAnswer } from "../workers/useAnswer.ts";
import { Prompt } from "./Prompt.tsx";
import { Result, whose } from "./Result.tsx";
import { readFaces } from "./run.ts";
import { freshRoll, useTable } from "./table.ts";

/** No party's name has a space in it. */
const everything = "no party";

/** A roll waits a frame, so that on a machine with few cores it doesn't slow the chances beside it. */
const pause = 16;

export function RollPanel({ setup }: { setup: Setup }): ReactNode {
  const { subject, rule, input, compiled } = setup;
  const { parties } = compiled.description;
  const { seed, typed, answers, party: chosen } = useTable();
  const party = parties.find((name) => name === chosen);
  const rolls = rule.effect !== "pure";
  const card = useRef<HTMLElement>(null);

  const odds = useOdds(setup, rolls);
  const rolled = useAnswer(
    useCallback(
      async (signal: AbortSignal) => {
        const faces = typed.trim() === "" ? undefined : readFaces(typed);
        await new Promise((resolve) => setTimeout(resolve, pause));
        return lanes.rolls.run(
          (api) => api.roll(subject, { rule: rule.name, input, seed, faces, answers, party }),
          signal,
        );
      },
      [subject, rule, input, seed, typed, answers, party],
    ),
  );
  const result = rolled.value?.rule === rule.name ? rolled.value : undefined;

  function rollAgain(event: MouseEvent): void {
    useTable.setState(freshRoll());
    // Its scroll margin brings the top of the result into sight.
    event.currentTarget.scrollIntoView({ block: "nearest" });
  }

  function answer(id: string, given: Answer): void {
    useTable.setState({ answers: { ...answers, [id]: given } });
    // The button that was pressed is about to go.
    card.current?.focus({ preventScroll: true });
  }

  return (
    <>
      {rolls && (
        <div className="roll-bar">
          <button type="button" className="primary large" onClick={rollAgain}>
            <Dices /> Roll
          </button>
          <label className="field">
            <span>Or type your dice</span>
            <input
              type="text"
              placeholder="e.g. 19, 4"
              autoComplete="off"
              value={typed}
              onChange={(event) =>
                useTable.setState({
                  typed: event.target.value,
                  ...(!event.target.value.startsWith(typed) && { answers: {} }),
                })
              }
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
              <Result setup={setup} rolled={result} party={party}>
                {result.decision && (
                  <Prompt
                    key={result.decision.id}
                    decision={result.decision}
                    whose={whose(setup, result.decision.for)}
                    onAnswer={(given) => answer(result.decision?.id ?? "", given)}
                  />
                )}
                {result.die && <NextDie die={result.die} typed={typed} />}
              </Result>
              {result.spare > 0 && (
                <p className="hint">
                  This roll didn't need the last {result.spare > 1 && result.spare} {result.spare > 1 ? "dice" : "die"}{" "}
                  that you typed.
                </p>
              )}
            </div>
          )}
        </section>
        {rolls && odds.field && <Chances odds={odds} />}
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
