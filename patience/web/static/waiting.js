// Waiting for some time, or for earlier work.

/** @type {(milliseconds: number) => Promise<void>} */
export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/**
 * Gives a function that runs each piece of work once those before it have ended, however they ended.
 * @returns {<T>(work: () => T | Promise<T>) => Promise<T>}
 */
export function queue() {
  let last = Promise.resolve();
  return (work) => {
    const done = last.then(work);
    last = done.catch(() => {});
    return done;
  };
}
