/** The user's input is at fault. The message is shown by itself, and the exit status is 2. */
export class UserError extends Error {
  /** An editor marks these places, which the message names too. */
  constructor(
    message: string,
    readonly places: { file: string; line?: number; column?: number; message: string }[] = [],
  ) {
    super(message);
  }
}

const SYSTEM_CAUSES: Record<string, string> = {
  ENOENT: "no such file or folder",
  ENOTDIR: "no such file or folder",
  EACCES: "permission denied",
  EISDIR: "it is a folder",
  ELOOP: "its symbolic links form a loop",
};

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Says why something failed, without Node's error codes and repeated paths. */
export function causeOf(error: unknown): string {
  return SYSTEM_CAUSES[errorCode(error) ?? ""] ?? (error instanceof Error ? error.message : String(error));
}

/** Gives `otherwise` if the attempt throws. It is for failures that something else reports. */
export function orElse<T>(attempt: () => T, otherwise: T): T {
  try {
    return attempt();
  } catch {
    return otherwise;
  }
}

/** Turns a failure into an error for the user that reads `CONTEXT: CAUSE`. */
export function orUserError<T>(context: string, attempt: () => T, describe = causeOf): T {
  try {
    return attempt();
  } catch (error) {
    throw new UserError(`${context}: ${describe(error)}`);
  }
}

/** Gives undefined if the attempt fails for want of a file or a folder. */
export function unlessMissing<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch (error) {
    if (errorCode(error) !== "ENOENT") throw error;
    return undefined;
  }
}
