import { Liquid } from 'liquidjs';
import { fenced } from '../core/text';
import { packageFile } from '../system/files';

const engine = new Liquid({
  root: packageFile('prompts'),
  extname: '.md',
  strictVariables: true,
  strictFilters: true,
  cache: true,
  greedy: false,
  trimTagRight: true,
});
engine.registerFilter('fenced', fenced);

/** Renders a file of `prompts/`. An unknown variable is an error, and a value is never read as a template. */
export async function renderPrompt(name: string, values: object = {}): Promise<string> {
  return ((await engine.renderFile(name, values)) as string).replace(/\r\n/g, '\n').trim();
}
