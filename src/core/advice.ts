// What a session is told beside its task. It is advice: no gate or permission depends on it.
import * as z from 'zod';

export const adviceSchema = z.object({
  /** Where it is from, as a person would look it up. */
  title: z.string(),
  text: z.string(),
  /** What it names that the project no longer has. */
  gone: z.array(z.string()).default([]),
});
export type Advice = z.infer<typeof adviceSchema>;

export const BYTES_PER_TOKEN = 4;

export function bytesOf(text: string): number {
  return new TextEncoder().encode(JSON.stringify(text)).length;
}

/** Takes pieces in order, and passes over one that no longer fits. */
export function withinBudget<T extends Advice>(pieces: T[], budgetBytes: number): T[] {
  let left = budgetBytes;
  return pieces.filter((piece) => sizeOf([piece]) <= left && ((left -= sizeOf([piece])), true));
}

/** With room for the fence around each. */
export function sizeOf(pieces: Advice[]): number {
  return pieces.reduce(
    (sum, { title, text, gone }) => sum + bytesOf(title + text + gone.join(', ')) + (gone.length > 0 ? 48 : 16),
    0,
  );
}
