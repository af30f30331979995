import path from 'node:path';
import { Liquid } from 'liquidjs';
import { glob } from 'tinyglobby';
import { messageOf, MplError } from '../core/errors';
import { PROMPT_OVERRIDES } from '../core/project-files';
import { fenced } from '../core/text';
import { packageFile, readText } from '../system/files';

let shipped: Promise<Record<string, string>> | undefined;

/** The templates of `prompts/`, with a project's overrides. A value is never read as a template. */
export class Prompts {
  private constructor(private readonly engine: Liquid) {}

  /** A broken override is an error here, before a session is paid for. */
  static async load(overrides: Record<string, string>): Promise<Prompts> {
    const own = await (shipped ??= readShipped());
    // Templates come only from this map, so that an override cannot include a file of the user's.
    const engine = new Liquid({
      templates: { ...own, ...overrides },
      extname: '.md',
      relativeReference: false,
      strictVariables: true,
      strictFilters: true,
      cache: true,
      greedy: false,
      trimTagRight: true,
      renderLimit: 5000,
      memoryLimit: 50_000_000,
    });
    engine.registerFilter('fenced', fenced);
    engine.registerFilter('lines', (items: string[]) => fenced(items.join('\n')));
    for (const [name, text] of Object.entries(overrides)) {
      try {
        if (!Object.hasOwn(own, name)) throw new Error('MPL has no prompt of that name');
        engine.parse(text);
      } catch (error) {
        throw broken(`${PROMPT_OVERRIDES}/${name}`, error);
      }
    }
    return new Prompts(engine);
  }

  /** An unknown variable is an error. */
  async render(name: string, values: object = {}): Promise<string> {
    try {
      return ((await this.engine.renderFile(name, values)) as string).trim();
    } catch (error) {
      throw broken(`The prompt ${name}.md`, error);
    }
  }
}

async function readShipped(): Promise<Record<string, string>> {
  const cwd = packageFile('prompts');
  const read = async (name: string): Promise<[string, string]> => [
    name,
    ((await readText(path.join(cwd, name))) ?? '').replaceAll('\r\n', '\n'),
  ];
  return Object.fromEntries(await Promise.all((await glob('**/*.md', { cwd })).map(read)));
}

function broken(what: string, error: unknown): MplError {
  return new MplError(
    'environment',
    `${what} cannot be used: ${messageOf(error)}.`,
    `Mend or remove its file in ${PROMPT_OVERRIDES}, then try again.`,
  );
}
