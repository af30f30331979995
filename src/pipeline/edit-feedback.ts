import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { pairUp } from '../core/collections';
import type { LanguageService } from '../core/front-end';
import { describeFinding } from '../core/gates';
import type { Problem } from '../core/results';
import { stemOf } from '../gates/importers';
import { searchLines } from '../git/changes';
import type { Prompts } from '../roles/prompts';
import type { Checkout } from '../workspace/pool';

/** A server that is still loading must not hold the model up. Its answer then comes with a later edit. */
const PATIENCE_MS = 3000;
const MAX_IMPORTERS = 20;
const MAX_TOLD = 15;

/** Tells a runner, straight after an edit, of errors that its edits have caused in the file and its importers. */
export class EditFeedback {
  private readonly edited = new Set<string>();
  private readonly importers = new Map<string, Promise<string[]>>();
  private readonly original = new Map<string, Problem[]>();
  private standing: Problem[] = [];
  private told = '';
  private queue: Promise<unknown>;

  /** `ready` resolves once the worktree has its packages, without which every import is an error. */
  constructor(
    private readonly service: LanguageService,
    private readonly checkout: Checkout,
    private readonly prompts: Prompts,
    ready: Promise<unknown>,
  ) {
    this.queue = ready;
  }

  /** A runner reads a file before it edits it, and the server can load in between. */
  onRead(given: string): void {
    const file = this.inTree(given);
    if (file !== undefined && !this.importers.has(file))
      void this.inTurn(async () => void (await Promise.all([this.remember([file]), this.importersOf(file)])));
  }

  async onEdit(given: string): Promise<string | undefined> {
    const file = this.inTree(given);
    if (file === undefined) return undefined;
    this.edited.add(file);
    const patience = new AbortController();
    await Promise.race([
      this.inTurn(() => this.look(file)),
      delay(PATIENCE_MS, undefined, { signal: patience.signal }).catch(() => undefined),
    ]);
    patience.abort();
    const lines = this.standing.slice(0, MAX_TOLD).map(describeFinding);
    if (lines.join() === this.told) return undefined;
    this.told = lines.join();
    return this.prompts.render('runner/errors', { errors: lines, more: this.standing.length - lines.length });
  }

  private async look(file: string): Promise<void> {
    const files = [
      ...new Set([file, ...(await this.importersOf(file)), ...this.standing.map((problem) => problem.file)]),
    ];
    const now = await this.service.diagnose(files);
    const withErrors = [...new Set(now.map((problem) => problem.file))];
    await this.remember(withErrors);
    const before = withErrors.flatMap((other) => this.original.get(other) ?? []);
    this.standing = pairUp(before, now, (problem) => `${problem.file} ${problem.message}`).added;
    this.service.publish(this.standing);
  }

  /** Learns which errors some files had before any edit. */
  private async remember(files: string[]): Promise<void> {
    const unknown = files.filter((file) => !this.original.has(file) && this.checkout.tree.files.has(file));
    if (unknown.length === 0) return;
    const texts = await Promise.all(
      [...new Set([...this.edited, ...unknown])].map(
        async (file) => [file, (await this.checkout.tree.read(file)) ?? ''] as const,
      ),
    );
    const problems = await this.service.diagnose(unknown, new Map(texts));
    for (const file of unknown)
      this.original.set(
        file,
        problems.filter((problem) => problem.file === file),
      );
  }

  private importersOf(file: string): Promise<string[]> {
    const search = async (): Promise<string[]> => {
      const hits = await searchLines(
        this.checkout.worktree,
        undefined,
        [stemOf(file)],
        ['import', 'from', 'require', 'use'],
      );
      return [...new Set(hits.map((hit) => hit.file))]
        .filter((other) => this.service.covers(other))
        .slice(0, MAX_IMPORTERS);
    };
    const found = this.importers.get(file) ?? search();
    this.importers.set(file, found);
    return found;
  }

  private inTree(given: string): string | undefined {
    const file = path.relative(this.checkout.worktree, given).split(path.sep).join('/');
    return !file.startsWith('../') && this.service.covers(file) ? file : undefined;
  }

  /** A server that fails costs only its advice. */
  private inTurn(work: () => Promise<void>): Promise<unknown> {
    return (this.queue = this.queue.then(work).catch(() => undefined));
  }
}
