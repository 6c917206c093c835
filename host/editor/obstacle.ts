/** This says why a fix cannot be made. The message ends the sentence "not fixed, since …", and never quotes a value. */
export class Obstacle extends Error {}

/** Gives the obstacle that `work` throws, in place of its result. */
export function orObstacle<T>(work: () => T): T | Obstacle {
  try {
    return work();
  } catch (error) {
    if (error instanceof Obstacle) return error;
    throw error;
  }
}
