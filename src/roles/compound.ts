import * as z from 'zod';
import type { Role } from '../claude/role';
import { LESSON_KINDS } from '../core/memory';

const shared = { name: 'compound', model: 'haiku' } as const;
const list = z.array(z.string()).default([]);

const lessons = z.object({
  lessons: z.array(z.object({ kind: z.enum(LESSON_KINDS), text: z.string(), replaces: z.string().default('') })),
});

export const compound: Role<z.infer<typeof lessons>> = { ...shared, job: 'compound', tools: [], report: lessons };

// It has no commands: one that a model wrote would run with nobody's permission.
const check = z.object({
  proposedCheck: z
    .object({
      title: z.string().min(1),
      principle: z.string(),
      paths: list,
      forbidImports: list,
      forbidPatterns: list,
      protect: list,
    })
    .nullable(),
});

/** Turns a rejection into a Pivot Point. */
export const checkWriter: Role<z.infer<typeof check>> = { ...shared, job: 'compound-check', tools: [], report: check };
