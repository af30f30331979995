import type * as z from 'zod';

/** The lines of a tool's output that are JSON of a certain shape. Any other line is somebody else's. */
export function jsonLines<T>(text: string, schema: z.ZodType<T>): T[] {
  return text.split('\n').flatMap((line) => {
    try {
      return line.startsWith('{') ? [schema.parse(JSON.parse(line))] : [];
    } catch {
      return [];
    }
  });
}
