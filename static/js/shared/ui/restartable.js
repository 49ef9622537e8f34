/**
 * For work of which only the latest counts, such as a request for the position on the board.
 * @returns {() => AbortSignal} aborts the last signal that it gave, and gives a new one
 */
export function restartable() {
  let current = new AbortController();
  return () => {
    const stopped = current;
    current = new AbortController();
    stopped.abort();
    return current.signal;
  };
}
