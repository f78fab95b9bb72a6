// A browser optimises code only once it has run a few times. Better that it does so before the first keystroke.

const ROUNDS = 25;
/** A round can't be interrupted, so work that takes longer than this isn't repeated. */
const SLOWEST_MS = 150;

let rounds = 0;
let timer: ReturnType<typeof setTimeout> | undefined;

/** Repeats what a keystroke asks of this worker, between its real jobs, for its first few moments. */
export function rehearse(job: () => unknown): void {
  clearTimeout(timer);
  if (rounds >= ROUNDS) return;
  timer = setTimeout(() => {
    const start = performance.now();
    job();
    rounds = performance.now() - start > SLOWEST_MS ? ROUNDS : rounds + 1;
    rehearse(job);
  });
}
