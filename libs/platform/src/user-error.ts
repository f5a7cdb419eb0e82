/** A fault that the user can mend. Its message names the cause and is shown alone, without a stack. */
export class UserError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
