import path from 'node:path';
import type { Layout } from '../store/layout';
import { watchFolder } from '../system/files';

const SETTLE_MS = 30;

/** Tells of changes to the queue, its runs and to chosen tasks' journals, whichever process makes them. It does not poll. */
export class Watch {
  private stops: ((() => void) | undefined)[] = [];
  private followed: string[] = [];
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly layout: Layout,
    private readonly onChange: () => void,
  ) {
    this.attach();
  }

  follow(ids: string[]): void {
    if (ids.join() === this.followed.join()) return;
    this.followed = ids;
    // A journal may have grown between the caller's reading it and now.
    this.changed();
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.detach();
  }

  private attach(): void {
    const { records, queue, roadmap, runs } = this.layout;
    const files = [
      records,
      queue,
      runs,
      path.dirname(roadmap),
      roadmap,
      ...this.followed.map((id) => this.layout.journal(id)),
    ];
    this.stops = files.map((file) =>
      watchFolder(path.dirname(file), (name) => {
        if (name === null || name === path.basename(file)) this.changed();
      }),
    );
    this.stops.push(watchFolder(runs, () => this.changed()));
  }

  private detach(): void {
    for (const stop of this.stops) stop?.();
  }

  private changed(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      // Folders come and go: the records' own is made by the first task.
      this.detach();
      this.attach();
      this.onChange();
    }, SETTLE_MS);
  }
}
