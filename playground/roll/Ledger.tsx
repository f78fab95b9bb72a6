// An explanation, set out like a bill: what counted on the left, and for how much on the right.
import type { ReactNode } from "react";
import type { Answer, Decision, Line } from "../../runtime/api.ts";
import { Fold } from "../forms/basics.tsx";
import { inWords, signed } from "../forms/values.ts";
import { Die } from "./Die.tsx";

const mostDiceDrawn = 60;
const mostLines = 200;

export function Ledger({ lines }: { lines: readonly Line[] }): ReactNode {
  return (
    <ul className="ledger">
      {lines.slice(0, mostLines).map((line, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a line has no identity but its position.
        <LedgerLine key={index} line={line} />
      ))}
      {lines.length > mostLines && <Entry label={`${lines.length - mostLines} more lines aren't shown`} />}
    </ul>
  );
}

function LedgerLine({ line }: { line: Line }): ReactNode {
  switch (line.kind) {
    case "dice":
      return (
        <Entry kind="dice" label={line.label ?? line.notation} aside={line.label && line.notation} amount={line.value}>
          <Dice line={line} />
        </Entry>
      );
    case "natural":
      return <Entry label={line.label || "Roll"} amount={line.value} />;
    case "modifier": {
      const stacked = line.suppressed
        ? "doesn't stack"
        : line.applied !== line.value && `${signed(line.value)}, capped`;
      const aside = [line.type, stacked, line.source && `from ${line.source}`].filter(Boolean).join(" · ");
      const amount = line.suppressed ? <s>{signed(line.value)}</s> : signed(line.applied);
      return <Entry kind={line.applied === 0 ? "idle" : "modifier"} label={line.label} aside={aside} amount={amount} />;
    }
    case "total":
      return <Entry kind="total" label="Total" aside={line.formula} amount={line.value} />;
    case "target":
      return <Entry kind="idle" label={line.under ? "Needs at most" : "Needs at least"} amount={line.value} />;
    case "outcome":
      return <Entry kind="outcome" label={line.shifted ? `Shifted to ${line.label}` : line.label} aside={line.why} />;
    case "decision":
      return (
        <Entry
          kind="decided"
          label={line.decision.label}
          aside={line.decision.party}
          amount={answerInWords(line.decision, line.answer)}
        />
      );
    case "call":
      return (
        <li className="call">
          <Fold label={line.label} summary={[line.for, verdict(line.lines)].filter(Boolean).join(" · ")}>
            <Ledger lines={line.lines} />
          </Fold>
        </li>
      );
  }
}

function Entry(props: {
  kind?: string;
  label: string;
  aside?: string;
  amount?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  const { kind, label, aside, amount, children } = props;
  return (
    <li className={kind}>
      <span className="what">
        {label} {aside && <small>{aside}</small>}
      </span>
      {children}
      {amount !== undefined && (
        <span className="amount">{typeof amount === "number" ? inWords(undefined, amount, {}) : amount}</span>
      )}
    </li>
  );
}

function Dice({ line }: { line: Line & { kind: "dice" } }): ReactNode {
  const [, written = "6"] = /d(\d+|%)/i.exec(line.notation) ?? [];
  const sides = written === "%" ? 100 : Number(written);
  return (
    <span className="pool">
      {line.dice.slice(0, mostDiceDrawn).map((die, index) => {
        const redrawn = die.faces.length > 1 ? `rolled ${die.faces.join(", then ")}` : undefined;
        const note = die.dropped ? "dropped" : die.exploded ? "exploded" : redrawn;
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: a die has no identity but its position.
          <span key={index} title={note}>
            <Die sides={sides} face={die.value} note={note} />
            {redrawn ? <small>({die.faces.join(", ")})</small> : die.exploded && <b aria-hidden>!</b>}
          </span>
        );
      })}
      {line.dice.length > mostDiceDrawn && <small>and {line.dice.length - mostDiceDrawn} more</small>}
    </span>
  );
}

function answerInWords({ kind, choices }: Decision, answer: Answer): string {
  if (kind === "offer") return answer ? "Accepted" : "Declined";
  const labels = [answer].flat().map((value) => choices.find((choice) => choice.value === value)?.label ?? value);
  return labels.join(", ") || "Nothing";
}

/** How a check stands: its last outcome, or else its last total. */
export function verdict(lines: readonly Line[]): string | undefined {
  const total = lines.findLast((line) => line.kind === "total");
  return lines.findLast((line) => line.kind === "outcome")?.label ?? (total && inWords(undefined, total.value, {}));
}
