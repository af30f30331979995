export type InTurn = <T>(work: () => Promise<T>) => Promise<T>;

/** Runs the work that it is given one piece at a time, in order. A piece that fails holds up no other. */
export function oneAtATime(): InTurn {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const done = last.then(work);
    last = done.catch(() => undefined);
    return done;
  };
}
