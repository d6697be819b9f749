// For questions whose answer only counts if it is the newest.

/** Runs `work` one at a time. However often it is asked for meanwhile, it runs once more afterwards. */
export function latest(work) {
  let running = null;
  let isDue = false;
  return () => {
    isDue = true;
    running ??= (async () => {
      try {
        while (isDue) {
          isDue = false;
          await work();
        }
      } finally {
        running = null;
      }
    })();
    return running;
  };
}
