import { Check, X } from "lucide-react";
import type { ReactNode } from "react";
import { stopExamples } from "../live.ts";
import { Working } from "../shell/Waiting.tsx";
import { reveal, setState, useStore } from "../store.ts";

const sample = `example "A trained climber" {
  skillCheck(wren, Climbing, dc: 15) rolling 12
  gives outcome Success
}`;

export function ExamplesPanel(): ReactNode {
  const examples = useStore((state) => state.examples);
  const compiled = useStore((state) => state.compiled);
  const places = useStore((state) => (state.checked?.broken ? undefined : state.checked?.examples));
  const current = examples?.of === compiled;
  if (compiled?.examples.length === 0) {
    return (
      <div className="empty">
        <h2>No examples yet</h2>
        <p>An example pins down what a rule should give, and tells you the moment an edit changes that.</p>
        <pre>{sample}</pre>
      </div>
    );
  }
  const results = examples?.results ?? [];
  const failed = results.filter((result) => !result.passed).length;
  const show = (index: number): void => {
    const place = current ? places?.[index] : undefined;
    if (!place) return;
    reveal({ ...place, end: place.start });
    setState({ tab: "rules" });
  };
  return (
    <section className="examples" aria-label="Examples">
      {results.length > 0 && (
        <h2>
          {failed > 0 ? `${failed} of ${results.length} failing` : `${results.length} of ${results.length} passing`}
        </h2>
      )}
      {!current && <Working doing="Running the examples" onStop={stopExamples} />}
      {examples?.problem && <p className="refusal">{examples.problem}</p>}
      <ul>
        {[...results.entries()]
          .sort(([, a], [, b]) => Number(a.passed) - Number(b.passed))
          .map(([index, { name, passed, trials }]) => (
            <li key={index} className={passed ? "passed" : "failed"}>
              {passed ? <Check role="img" aria-label="Passes" /> : <X role="img" aria-label="Fails" />}
              <div>
                <button type="button" className="link" onClick={() => show(index)}>
                  {name}
                </button>
                {passed && <p>{trials.length === 1 ? trials[0]?.actual : `${trials.length} trials`}</p>}
                {[...trials.entries()].map(([at, trial]) => !trial.passed && <p key={at}>{trial.message}</p>)}
              </div>
            </li>
          ))}
      </ul>
    </section>
  );
}
