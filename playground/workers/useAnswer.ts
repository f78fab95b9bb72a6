import { useEffect, useLayoutEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";

export interface Answered<T> {
  /** The last answer, which stays until the next arrives. */
  value?: T;
  /** Why the last question had none. */
  problem?: string;
  /** Work has gone on for long enough to say so. */
  slow: boolean;
  stop: () => void;
  retry: () => void;
}

const slowAfter = 350;

/** Asks a worker whenever `ask` changes, and gives up on the question before. */
export function useAnswer<T>(ask: ((signal: AbortSignal) => Promise<T>) | undefined): Answered<T> {
  const [state, setState] = useState<{ value?: T; problem?: string }>({});
  const [slow, setSlow] = useState(false);
  const [working, setWorking] = useState(false);
  const [attempt, setAttempt] = useState(0);
  const asking = useRef<AbortController>(undefined);

  // A layout effect, so that the worker starts before the page is painted.
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new attempt asks the same question again.
  useLayoutEffect(() => {
    setWorking(ask !== undefined);
    if (!ask) return setState({});
    const controller = new AbortController();
    asking.current = controller;
    const settle = (next: typeof state): void => {
      if (controller.signal.aborted) return;
      // Left to React's own time, the answer might wait behind a frame that shows nothing new.
      flushSync(() => {
        setState(next);
        setWorking(false);
      });
    };
    ask(controller.signal).then(
      (value) => settle({ value }),
      // A question that was given up elsewhere is about to be replaced.
      (error: Error) => error.name === "AbortError" || settle({ problem: error.message }),
    );
    return () => controller.abort();
  }, [ask, attempt]);

  useEffect(() => {
    if (!working) return setSlow(false);
    const timer = setTimeout(() => setSlow(true), slowAfter);
    return () => clearTimeout(timer);
  }, [working]);

  function stop(): void {
    asking.current?.abort();
    setState({ problem: stopped });
    setWorking(false);
  }
  return { ...state, slow: slow && working, stop, retry: () => setAttempt(attempt + 1) };
}

export const stopped = "Stopped.";
