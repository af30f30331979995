// The advisory gate: callers and callees agree with what the plan says each phase produces. It only warns.
import { judgeGate, type Finding, type Gate } from '../core/gates';
import { filesOf, readDeclared, type Declared, type Phase } from '../core/plan';
import { count } from '../core/text';
import type { GateInput } from './gates';
import { stemOf } from './importers';
import { findUses, keysOf, splitList, splitParameters, type Call, type Definition } from './signatures';

export async function runAdvisory({ trees, work }: Pick<GateInput, 'trees' | 'work'>, phases: Phase[]): Promise<Gate> {
  const promised = phases.flatMap(promisesOf);
  const texts = new Map(
    await Promise.all(
      [...work.files.map(({ path }) => path), ...promised.map(({ file }) => file)].map(
        async (file) => [file, await trees.change.read(file)] as const,
      ),
    ),
  );
  const warnings: Finding[] = [];
  for (const promise of promised) {
    const { file, name } = promise;
    const text = texts.get(file);
    const own = text === undefined || name === '' ? undefined : await findUses(file, text, name);
    if (!trees.change.files.has(file) || (own ? own.definitions.length === 0 : text?.includes(name) === false))
      warnings.push({ message: `The plan promises ${name ? `${name} in ` : ''}${file}, and it is not there.` });
    else warnings.push(...definitionWarnings(promise, own?.definitions ?? []));
    for (const [other, source = ''] of promise.parameters === undefined ? [] : texts) {
      if (other === file || !source.includes(name) || !source.includes(stemOf(file))) continue;
      for (const call of (await findUses(other, source, name))?.calls ?? []) {
        const message = callWarning(promise, call);
        if (message) warnings.push({ file: other, line: call.line, message });
      }
    }
  }
  const summary = [count(promised.length, 'contract'), warnings.length > 0 && count(warnings.length, 'warning')]
    .filter(Boolean)
    .join(', ');
  // Warnings are notes, so that they change no verdict.
  const gate = judgeGate(promised.length > 0, { notes: warnings, summary: promised.length > 0 ? summary : '' });
  return warnings.length > 0 ? { ...gate, status: 'flagged' } : gate;
}

/** A short plan may say it only in its contract, as in "parseAmount(text) in src/parse.js". */
function promisesOf(phase: Phase): Declared[] {
  if (phase.produces.length > 0) return phase.produces.map(readDeclared);
  return Array.from(phase.contract.matchAll(/([\w$]+\([^()]*\))`? in `?([\w./-]*\w)/g), ([, signature, file]) =>
    readDeclared(`${file}: ${signature}`),
  ).filter(({ file }) => filesOf(phase).includes(file));
}

function definitionWarnings({ file, name, parameters }: Declared, definitions: Definition[]): Finding[] {
  const functions = definitions.filter((definition) => definition.parameters !== undefined);
  if (parameters === undefined || !functions[0]) return [];
  const promised = splitParameters(parameters);
  const isObject = (words: string[], index: number): boolean =>
    words.length !== promised[index]?.length || /^\{/.test(splitList(parameters)[index] ?? '');
  const agrees = ({ parameters: real = [] }: Definition): boolean =>
    real.length === promised.length &&
    // One side may take apart an object that the other only names.
    real.every((words, index) => isObject(words, index) || words.some((word) => promised[index]?.includes(word)));
  if (functions.some(agrees)) return [];
  const real = functions[0].parameters?.map((words) => words.join(' ')).join(', ');
  return [{ file, line: functions[0].line, message: `${name} takes (${real}), and the plan says (${parameters}).` }];
}

function callWarning({ name, parameters = '', result }: Declared, call: Call): string | undefined {
  const promised = splitList(parameters).filter((item) => splitParameters(item).length > 0);
  const isRest = (item: string): boolean => /^\*|\.\.\./.test(item.replace(/\{.*\}/, ''));
  const required = promised.filter((item) => !isRest(item) && !/^\w+\?|=/.test(item.replace(/\{.*\}/, ''))).length;
  const given = call.arguments?.length ?? required;
  if (given < required || (given > promised.length && !promised.some(isRest)))
    return `This calls ${name} with ${count(given, 'argument')}, and the plan says ${name}(${parameters}).`;
  for (const [index, keys] of (call.arguments ?? []).entries()) {
    const known = keysOf(promised[index]?.replace(/^\w+\??\s*:/, '') ?? '');
    const stranger = known && keys?.find((key) => !known.includes(key));
    if (stranger) return `This passes "${stranger}" to ${name}, and the plan says ${name}(${parameters}).`;
  }
  const shape = result.replace(/^\s*(->|=>|→|:)\s*(Promise<)?/, '');
  const missing =
    keysOf(shape) && call.taken.find((key) => !new RegExp(`\\b${key.replaceAll('$', '.')}\\b`).test(shape));
  return missing ? `This reads "${missing}" from ${name}, and the plan says that it gives ${shape.trim()}.` : undefined;
}
