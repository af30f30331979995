import * as z from 'zod';

/** The files that people write by hand to tell MPL about a project. */
export const PROJECT_FILES = {
  config: '.mpl/config.json',
  pivotPoints: '.mpl/pivot-points.md',
  verification: '.mpl/docs/VERIFICATION.md',
  include: '.worktreeinclude',
} as const;

export const PROMPT_OVERRIDES = '.mpl/prompts';

/** A copy of their text, empty for one that is missing. A run reads only its copy, never the change's. */
export const projectFilesSchema = z.object({
  config: z.string(),
  pivotPoints: z.string(),
  verification: z.string(),
  include: z.string(),
  /** By their paths inside the folder of overrides, in lower case. */
  prompts: z.record(z.string(), z.string()),
});
export type ProjectFiles = z.infer<typeof projectFilesSchema>;

/** The path among `paths` that is this file, in whichever letter case it was saved. */
export function findProjectFile(file: string, paths: Iterable<string>): string | undefined {
  const wanted = file.toLowerCase();
  for (const path of paths) if (path.length === wanted.length && path.toLowerCase() === wanted) return path;
  return undefined;
}
