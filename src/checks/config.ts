import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import * as z from 'zod';
import { MplError } from '../core/errors';
import { CHECK_KINDS, type Check } from '../core/gates';
import { PROJECT_FILES } from '../core/project-files';
import { settingsSchema, type Settings } from '../core/settings';
import { inFolder } from '../core/source-tree';

const insideProject = z
  .string()
  .transform((text) => text.replaceAll('\\', '/'))
  .refine((text) => !/^(\/|\w:)|(^|[/{,])\.\.($|[/},])/.test(text), 'must be a relative path inside the project');
const commandLine = z.string('must be a command').trim().min(1, 'must not be empty');
const seconds = z.number().positive().max(86_400);
const entrySchema = z.strictObject({
  run: commandLine,
  report: insideProject.optional(),
  folder: insideProject.optional(),
  timeoutSeconds: seconds.optional(),
});
const entriesSchema = z.preprocess(
  (value) =>
    value === false ? [] : [value].flat().map((entry) => (typeof entry === 'string' ? { run: entry } : entry)),
  z.array(entrySchema),
);
// Other keys are left alone: the MPL plugin keeps its settings in the same file.
const configSchema = settingsSchema.extend({
  checks: z.partialRecord(z.enum(CHECK_KINDS), entriesSchema.optional()).default({}),
  checkoutTimeoutSeconds: seconds.default(600),
});
const KNOWN_KEYS = [...Object.keys(configSchema.shape), ...Object.keys(entrySchema.shape), ...CHECK_KINDS];

export interface Config extends Settings {
  /** A kind that is present, even with no checks, is not looked for anywhere else. */
  checks: Partial<Record<Check['kind'], Check[]>>;
  checkoutTimeoutMs: number;
}

export function parseConfig(text: string): Config {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0])
    throw invalid(
      `line ${text.slice(0, errors[0].offset).split('\n').length} is not JSON (${printParseErrorCode(errors[0].error)})`,
    );
  const { data, error } = configSchema.safeParse(inKnownCase(value ?? {}));
  if (!data)
    throw invalid(
      error.issues
        .map(({ path, message }) => `${path.filter((key) => key !== 0).join('.') || 'the file'}: ${message}`)
        .join('; '),
    );
  const checks = CHECK_KINDS.flatMap((kind) => {
    const entries = data.checks[kind]?.map(({ run, folder = '', ...rest }): Check => ({
      kind,
      ...readCommandLine(run),
      folder: inFolder('', folder),
      ...rest,
    }));
    return entries ? [[kind, entries] as const] : [];
  });
  return { ...data, checks: Object.fromEntries(checks), checkoutTimeoutMs: data.checkoutTimeoutSeconds * 1000 };
}

/** Plain words run with no shell, and can be recognised. Anything else is for the user's shell, as it was written. */
export function readCommandLine(written: string): Pick<Check, 'command' | 'shell'> {
  const line = written.replaceAll('\u00a0', ' ');
  const isPlain = /^[\w./@:+-]+( +[\w./@:=,+-]+)*$/.test(line) && !/^(exit|cd|source|\.|:)( |$)/.test(line);
  return isPlain ? { command: line.split(/ +/) } : { command: [line], shell: true };
}

function inKnownCase(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(inKnownCase);
  if (typeof value !== 'object' || value === null) return value;
  const known = (key: string): string =>
    KNOWN_KEYS.find((name) => name.toLowerCase() === key.trim().toLowerCase()) ?? key.toLowerCase();
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [known(key), inKnownCase(inner)]));
}

function invalid(cause: string): MplError {
  return new MplError('environment', `${PROJECT_FILES.config} is broken: ${cause}.`, 'Mend it, then try again.');
}
