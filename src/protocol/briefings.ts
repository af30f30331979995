// What each session of a task was given.
import { BYTES_PER_TOKEN, bytesOf, type Advice } from '../core/advice';
import type { Briefing } from '../core/journal';
import { formatTokens } from './format';

export interface BriefingView {
  name: string;
  /** The size of its whole first message. */
  size: string;
  advice: (Advice & { size: string })[];
}

export function briefingViews(briefings: Briefing[]): BriefingView[] {
  const about = (bytes: number): string => `about ${formatTokens(Math.ceil(bytes / BYTES_PER_TOKEN))} tokens`;
  return briefings.map(({ role, phase, bytes, advice }) => ({
    name: role.charAt(0).toUpperCase() + role.slice(1) + (phase === undefined ? '' : `, ${phase}`),
    size: about(bytes),
    advice: advice.map((piece) => ({ ...piece, size: about(bytesOf(piece.text)) })),
  }));
}

export function staleNotes(briefings: Briefing[]): string[] {
  const notes = briefings
    .flatMap(({ advice }) => advice)
    .flatMap(({ title, gone }) => gone.map((name) => `${title} is stale: it names ${name}, which is gone.`));
  return [...new Set(notes)];
}
