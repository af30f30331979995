/** Reads a file's settings as those of its lines that match. */
export function matchingLines(pattern: RegExp): (text: string) => string[] {
  return (text) =>
    text
      .split('\n')
      .map((line) => line.trim())
      .filter((line) => pattern.test(line));
}
