import { useRef } from "react";

/** A menu or dialog holds the focus until it has closed, so a choice that moves the focus is acted on only then. */
export function useChoice<T>(act: (chosen: T) => void): { choose: (one: T) => void; onClosed: (event: Event) => void } {
  const chosen = useRef<T>(undefined);
  return {
    choose(one) {
      chosen.current = one;
    },
    onClosed(event) {
      if (chosen.current === undefined) return;
      event.preventDefault();
      act(chosen.current);
      chosen.current = undefined;
    },
  };
}
