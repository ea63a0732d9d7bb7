/** A problem that the user can fix. The program prints its message and exits with 2. */
export class InputError extends Error {}
