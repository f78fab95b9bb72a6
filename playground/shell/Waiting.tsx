import type { ReactNode } from "react";
import { type Answered, stopped } from "../workers/useAnswer.ts";

/** What stands in for an answer: that it is taking a while, or why there is none. */
export function Waiting({ answered, doing }: { answered: Answered<unknown>; doing: string }): ReactNode {
  const { slow, problem, stop, retry } = answered;
  if (slow) return <Working doing={doing} onStop={stop} />;
  if (problem === undefined) return null;
  return (
    <p className="refusal" role="status">
      {problem}
      {problem === stopped && (
        <button type="button" className="small" onClick={retry}>
          Try again
        </button>
      )}
    </p>
  );
}

export function Working({ doing, onStop }: { doing: string; onStop: () => void }): ReactNode {
  return (
    <p className="working" role="status">
      {doing}…
      <button type="button" className="small" onClick={onStop}>
        Stop
      </button>
    </p>
  );
}
