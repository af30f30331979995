// Follows one command line through the shells and wrappers in it, and gathers the objections to what it would do.
import path from 'node:path';
import type { Ruling, Shell } from '../core/guard';
import { isInside } from '../system/files';

import type { Boundary } from './boundary';
import type { Effect, FileUse } from './effects';
import { judgePattern } from './files';
import { absolute, isFolder } from './paths';
import { exactly, permissionFor } from './permission';
import { isDevice } from './places';
import { effectsOf } from './programs';
import { isUpkeep } from './programs/upkeep';
import { objectToVariable } from './programs/variables';
import { readBash } from './shells/bash';
import { readPowerShell } from './shells/powershell';
import { freshScope, type Listener } from './shells/scope';
import { blur, DOWNLOADED, isKnown, shown, UNKNOWN } from './words';

const MAX_STEPS = 20_000;
const MAX_DEPTH = 12;
const MAX_PATH = 1024;
const IN_SCRIPT = "The project's script";

/** The command that an effect belongs to. */
interface Site {
  words: string[];
  cwd: string;
  input: string;
  shell: Shell;
}

class TooInvolved extends Error {}

export class Hearing implements Listener {
  readonly objections: Ruling[] = [];
  /** Whether it may run the project's code. */
  startsCode = false;
  changesFiles = false;
  /** Why a part of it is allowed that would otherwise be asked about. */
  vouchedFor: string | undefined;
  /** How many parts need more than a sandbox gives, and how many run code that should stay in one. */
  readonly parts = { needFreedom: 0, needConfining: 0 };
  private readonly made = { folder: [] as string[], link: [] as string[] };
  private hasRemoved = false;
  private steps = 0;
  private depth = 0;

  constructor(private readonly boundary: Boundary) {}

  hear(shell: Shell, text: string): void {
    try {
      this.script(shell, text, [], this.boundary.cwd);
    } catch (error) {
      if (!(error instanceof TooInvolved || error instanceof RangeError)) throw error;
      this.unreadable('It is too involved for MPL to follow.');
    }
  }

  step(): void {
    if (++this.steps > MAX_STEPS || this.depth > MAX_DEPTH) throw new TooInvolved();
  }

  unreadable(reason: string): void {
    this.parts.needConfining++;
    this.objections.push({ decision: 'ask', reason: shown(reason) });
  }

  askOnce(reason: string, permission: string | undefined): void {
    if (permission !== undefined && this.boundary.permissions?.includes(permission))
      this.vouchedFor = `You always allow "${permission}" in this project.`;
    else
      this.objections.push({ decision: 'ask', reason: shown(reason), always: permission ? [permission] : undefined });
  }

  run(shell: Shell, words: string[], folders: string[], input: string): string {
    const [first = UNKNOWN, ...others] = folders.map((cwd) => this.call({ words, cwd, input, shell }, false));
    return others.every((other) => other === first) ? first : blur(first, ...others);
  }

  apply(effects: Effect[], folders: string[]): void {
    for (const cwd of folders)
      for (const effect of effects) this.take(effect, { words: [], cwd, input: '', shell: 'bash' });
  }

  isSurelyFolder(folder: string): boolean {
    return this.made.folder.some((made) => isInside(folder, made)) || (!this.hasRemoved && isFolder(folder));
  }

  admits(text: string): boolean {
    if (text.includes(DOWNLOADED)) this.objections.push({ decision: 'deny', reason: 'It runs a download in a shell.' });
    else if (!isKnown(text)) this.unreadable('It runs commands that are only worked out as it goes.');
    return text !== UNKNOWN && text !== DOWNLOADED;
  }

  private script(shell: Shell, text: string, args: string[], cwd: string): void {
    if (!this.admits(text)) return;
    const scope = freshScope(cwd, args);
    if (shell === 'bash') readBash(text, scope, this);
    else readPowerShell(text, scope, this);
  }

  /** Returns what the command would print. */
  private call(site: Site, isProjects: boolean): string {
    const { words, input } = site;
    const before = this.objections.length;
    const { needConfining } = this.parts;
    const effects = effectsOf(site, this.boundary.worktree, isProjects);
    const outputs = effects.flatMap((effect) => this.take(effect, site) ?? []);
    if (this.boundary.checks.some(({ command }) => exactly(command) === exactly(words) && exactly(words))) {
      const raised = this.objections.splice(before);
      this.objections.push(...raised.filter(({ decision }) => decision === 'deny'));
      if (raised.length > 0) this.vouchedFor = "It is one of the project's checks.";
    }
    if (isUpkeep(words, this.boundary.checks)) Object.assign(this.parts, { needConfining, needFreedom: 1 });
    return outputs.length === 1 ? (outputs[0] as string) : blur(input, ...words, ...outputs);
  }

  private take(effect: Effect, site: Site): string | undefined {
    this.step();
    const { cwd, words, input } = site;
    switch (effect.kind) {
      case 'print':
        return effect.text;
      case 'run': {
        const folder = effect.folder === undefined ? cwd : path.resolve(absolute(cwd, effect.folder));
        if (effect.folder !== undefined) this.touch('enter', effect.folder, site);
        const inner: Site = { words: effect.words, cwd: folder, input: effect.input ?? input, shell: 'bash' };
        return this.nested(() => this.call(inner, effect.isProjects ?? false));
      }
      case 'script':
        return void this.nested(() => this.script(effect.shell, effect.text, effect.args ?? [], cwd));
      case 'named-script':
        return void this.lookThrough(effect.name, effect.text, site);
      case 'file':
        return void this.touch(effect.use, effect.file, site);
      case 'set':
        return void objectToVariable(effect.name, effect.value).forEach((inner) => this.take(inner, site));
      case 'make':
        return void this.made[effect.what].push(path.resolve(absolute(cwd, effect.file)));
      case 'deny':
        return void this.objections.push({ decision: 'deny', reason: shown(effect.reason) });
      case 'ask': {
        this.parts.needFreedom++;
        // What MPL cannot see could be something that it would deny.
        const isSeen = words.length > 0 && [...words, input].every(isKnown);
        return void this.askOnce(effect.reason, isSeen ? (effect.permission ?? permissionFor(words)) : undefined);
      }
      case 'unreadable':
        return void this.unreadable(effect.reason);
      case 'start':
        this.parts.needConfining++;
        return void (this.startsCode = true);
    }
  }

  private touch(use: FileUse, name: string, { cwd, words }: Site): void {
    const isGuess = use === 'mention' || use === 'load';
    if (isDevice(name) || (isGuess && (!isKnown(name) || name.length > MAX_PATH))) return;
    if (/^\/dev\/(tcp|udp)\//.test(name)) return this.unreadable('It opens a network connection from the shell.');
    this.hasRemoved ||= use === 'remove';
    this.changesFiles ||= use === 'write' || use === 'remove';
    const file = absolute(cwd, name);
    const isBehindNewLink = this.made.link.some((link) =>
      isInside(link, path.normalize(file.split(/\.\.(?=[\\/]|$)/)[0] ?? '')),
    );
    const judged = file.length > MAX_PATH ? undefined : judgePattern(use, file, name, this.boundary);
    for (const { decision, reason } of judged ?? []) {
      if (decision === 'deny') this.objections.push({ decision, reason: shown(reason) });
      else this.askOnce(reason, use === 'enter' ? undefined : exactly(words));
    }
    if (!judged || !isKnown(file) || /^~[-+\d]/.test(name) || (isBehindNewLink && !isGuess))
      this.unreadable(`MPL cannot tell which files ${name.slice(0, 200)} means.`);
  }

  private lookThrough(name: string, text: string, { cwd }: Site): void {
    // The gates run a check's script whatever it holds.
    if (this.boundary.checks.some(({ command }) => command.at(-1) === name)) return;
    const inner = new Hearing({ ...this.boundary, cwd, objectToWrite: undefined, secretFiles: [] });
    Object.assign(inner, { depth: this.depth + 3, steps: this.steps });
    inner.hear('bash', text);
    this.steps = inner.steps;
    const denial = inner.objections.find(({ decision }) => decision === 'deny')?.reason;
    const deeper = inner.objections.find(({ reason }) => reason.startsWith(IN_SCRIPT))?.reason;
    const reason = denial === undefined ? deeper : `${IN_SCRIPT} "${name}" does what a session may not. ${denial}`;
    if (reason !== undefined) this.unreadable(reason);
  }

  private nested<T>(work: () => T): T {
    this.depth++;
    const result = work();
    this.depth--;
    return result;
  }
}
