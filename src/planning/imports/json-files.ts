// What the JSON formats share.
import * as z from 'zod';
import { brokenFile, fit, noSuchKey, type Parsed } from '../../core/saved';
import { parseJson } from '../../core/saved-json';
import { likelyKey } from '../../core/spelling';
import type { Place } from './source';

/** Models fill these files in, and sometimes give a list where one text is meant. */
export const words = z
  .union([z.string(), z.array(z.string())])
  .nullish()
  .transform((value) => [value ?? []].flat().join('\n').replace(/\r\n?/g, '\n').trim());

export const someId = z
  .union([z.string().trim().min(1), z.number()], { error: 'expected a number or a text' })
  .transform(String);

/** Another tool's record may have any keys. One is taken for a slip only where the key that it is near has no value. */
function refuseSlips(keys: string[]): (record: Record<string, unknown>, context: z.RefinementCtx) => void {
  const slips = new Map<string, string | undefined>(keys.map((key) => [key, undefined]));
  return (record, context) => {
    for (const given of Object.keys(record)) {
      if (!slips.has(given)) slips.set(given, likelyKey(given, keys));
      const likely = slips.get(given);
      if (likely !== undefined && !record[likely])
        context.addIssue({ code: 'custom', path: [given], message: noSuchKey(given, likely, keys) });
    }
  };
}

export function foreignRecord<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.infer<z.ZodObject<Shape>>> {
  return z.looseObject(shape).superRefine(refuseSlips(Object.keys(shape)));
}

export function parsedJson(text: string, { shown }: Place): Parsed {
  const parsed = parseJson(text);
  if ('problems' in parsed) throw brokenFile(shown, parsed.problems, 'usage');
  return parsed;
}

export function fitted<T>(parsed: Parsed, schema: z.ZodType<T>, { shown }: Place): T {
  const saved = fit(parsed, schema);
  if ('problems' in saved) throw brokenFile(shown, saved.problems, 'usage');
  return saved.value;
}

/** Markdown sections for those that have a text. */
export function sectionsOf(sections: Record<string, string>): string[] {
  return Object.entries(sections).flatMap(([heading, text]) => (text ? [`## ${heading}\n${text}`] : []));
}
