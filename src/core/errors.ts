/** The exit statuses of the command line. */
export const Status = { done: 0, failed: 1, badInput: 2, misfit: 3, incomplete: 4, held: 5 } as const;
export type Status = (typeof Status)[keyof typeof Status];

/** A failure that Dredge expected. Its message is written for the user, and says what to do. */
export class DredgeError extends Error {
  readonly status: Status;

  constructor(message: string, status: Status = Status.failed, options?: ErrorOptions) {
    super(message, options);
    this.name = new.target.name;
    this.status = status;
  }
}

/** An option, file or page that the user gave cannot be used. Trying again will not help. */
export class InputError extends DredgeError {
  constructor(message: string, options?: ErrorOptions) {
    super(message, Status.badInput, options);
  }
}

/** Something is past one of the documented limits. In a harvest it becomes a gap; trying again will not help. */
export class LimitError extends InputError {}

/** One request stayed unanswered after its retries. Other requests may work, and so may this one later. */
export class LostError extends DredgeError {}

/** A safety rule or robots.txt forbids one request. Other requests may be allowed. */
export class ForbiddenError extends DredgeError {}

export type InterruptionReason =
  | 'budget' // the allowed number of requests is spent
  | 'signal' // the user stopped the run
  | 'blocked' // a CAPTCHA or block page, or a site that keeps failing
  | 'login' // the site wants a login, or the login has lapsed
  | 'consent' // terms of use wait for the user's consent
  | 'approval'; // the cost estimate waits for the user's approval

/** The whole run must stop now. Nothing is lost, and the same command resumes it. */
export class Interruption extends DredgeError {
  readonly reason: InterruptionReason;

  constructor(reason: InterruptionReason, message: string) {
    super(message, Status.incomplete);
    this.reason = reason;
  }
}

/** The message of anything thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
