// Puts into words whatever a browser or Emscripten throws.

/** Some of what is thrown is no Error, and would print as "[object WebAssembly.Exception]". */
export function messageOf(error: unknown): string {
  const { message, name } = Object(error) as { message?: unknown; name?: unknown };
  const text = [error, message, name].find((part) => typeof part === "string" && part !== "") as string | undefined;
  return text && !text.includes("[object ") ? text : "The browser gave no reason. It may be short of memory.";
}

/** A browser gives a page a file only as it was when the user chose it. */
export function whyUnreadable(name: string, error: unknown): string {
  const cause =
    error instanceof DOMException && error.name === "NotFoundError"
      ? "moved, renamed or deleted"
      : "changed, saved again or moved";
  return `${name} can no longer be read: it was ${cause} after you opened it. Open your files again.`;
}
