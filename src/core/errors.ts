import type { FailureCause, SkipReason } from './score';

/** A fault in what the user gave: a file, a flag, a rubric. The message names the cause and the place. */
export class InputError extends Error {}

/** Thrown by a metric that has nothing to score in this row. */
export class Skip extends Error {
  constructor(
    readonly reason: SkipReason,
    detail: string,
  ) {
    super(detail);
  }
}

/** Fails one cell; the run goes on. */
export class CellFailure extends Error {
  constructor(
    override readonly cause: FailureCause,
    detail: string,
  ) {
    super(detail);
  }
}

/** Stops the run, because every later cell would fail as well: a lost GPU, a missing model, a full disk. */
export class Halt extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error
    ? error.message || error.name
    : String((error as Partial<Error> | null)?.message ?? error);
}

/** A failed request says only "fetch failed"; what went wrong is its cause. */
export const causeOf = (error: unknown): string =>
  messageOf(error instanceof Error && error.cause ? error.cause : error);
