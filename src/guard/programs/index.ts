// Finds what a command would do. Each file beside this one is a table of one kind of program.
import { mentions } from '../arguments';
import { ask, deny, START, unreadable, using, type Call, type Effect, type Rule } from '../effects';
import { hasWildcard } from '../paths';
import { DOWNLOADED, isKnown } from '../words';
import { CMDLETS } from './cmdlets';
import { DATABASES } from './databases';
import { forbidden } from './forbidden';
import { git } from './git';
import { INTERPRETERS } from './interpreters';
import { NETWORK } from './network';
import { isInstalled, launched, scriptsOf } from './packages';
import { questionable, suspectName } from './questionable';
import { READERS } from './readers';
import { TEXT_EDITORS } from './text-editors';
import { TOOLS, useTool } from './tools';
import { WRAPPERS } from './wrappers';
import { WRITERS } from './writers';

const RULES = new Map<string, Rule>([
  ...READERS,
  ...WRITERS,
  ...TEXT_EDITORS,
  ...WRAPPERS,
  ...INTERPRETERS,
  ...NETWORK,
  ...DATABASES,
  ['git', git],
]);
/** A file in such a folder is the program of that name. Elsewhere, `./test` is not `test`. */
const PROGRAM_FOLDER = /(^|[\\/])(\.?s?bin|Scripts|System32)[\\/][^\\/]+$/;

interface Command {
  words: string[];
  cwd: string;
  input: string;
  shell: string;
}

export function effectsOf(
  { words: [name = '', ...args], cwd, input, shell }: Command,
  worktree: string,
  isProjects: boolean,
): Effect[] {
  if (name.includes(DOWNLOADED)) return deny('It runs a download in a shell.');
  const call: Call = { program: programOf(name), args, input, cwd, worktree };
  const cmdlet = shell === 'powershell' ? CMDLETS.get(name.toLowerCase()) : undefined;
  if (cmdlet) return cmdlet(call);
  if (!isKnown(name) || (hasWildcard(name.replace(worktree, '')) && name !== '['))
    return [...unreadable('MPL cannot tell which program it runs.'), ...mentions(args)];
  if (!/[\\/]/.test(name)) return effectsOfProgram(call, isProjects);
  const isProgram = PROGRAM_FOLDER.test(name) || TOOLS.has(call.program);
  return [
    ...using('execute')(name),
    START,
    ...(isProgram ? effectsOfProgram(call, !/^([\\/~]|\w:)/.test(name) || name.startsWith(worktree)) : mentions(args)),
    ...(/(^|\/)(src|lib|app|tests?|examples?)\//.test(name.replace(worktree, '')) ? [] : suspectName(call.program)),
  ];
}

function effectsOfProgram(call: Call, isProjects: boolean): Effect[] {
  const { program, args } = call;
  const denial = forbidden(call);
  if (denial.length > 0) return denial;
  const rule = RULES.get(program);
  if (!rule && args.length === 1 && /^--(version|help)$/.test(args[0] ?? '')) return [START];
  const question = questionable(call);
  if (question.length > 0) return [...question, ...mentions(args)];
  const effects = launched(call) ?? rule?.(call);
  if (effects) return effects;
  if (TOOLS.has(program) || isProjects || isInstalled(call)) return [...useTool(call), ...scriptsOf(call)];
  return [...ask(`MPL does not know ${program || 'that program'}.`), ...mentions(args)];
}

/** `C:\bin\Python3.12.exe` is `python`. */
function programOf(name: string): string {
  const plain = name
    .toLowerCase()
    .replace(/^.*[\\/]/s, '')
    .replace(/\.(exe|cmd|bat|com|ps1|phar)$/, '');
  return plain.replace(/^(python|pypy|pip|ruby|php|lua|node|gcc|g\+\+|clang[-+a-z]*?|llvm-[a-z]+)-?\d[\d.]*$/, '$1');
}
