import { entryName, FIRST_MILESTONE, idMaker, type Goal, type Milestone } from './roadmap';

/** Finds milestones and goals by id or name, and keeps those that have to be added. */
export class RoadmapDraft {
  private readonly idFor: (name: string) => string;
  private readonly milestones = new Map<string, Goal>();
  /** By a goal's id or name, both alone and after its milestone's id. */
  private readonly goals = new Map<string, Goal>();
  private readonly added = new Map<string, Milestone>();

  constructor(
    roadmap: Milestone[],
    private readonly active: string | undefined,
  ) {
    this.idFor = idMaker(roadmap);
    // An id wins over another entry's name.
    for (const field of ['id', 'name'] as const)
      for (const milestone of roadmap) {
        keep(this.milestones, milestone[field], milestone);
        for (const goal of milestone.goals) this.keepGoal(milestone, goal[field], goal);
      }
  }

  /** Each milestone that is new or gains goals, with its new goals only. */
  get additions(): Milestone[] {
    return [...this.added.values()];
  }

  milestone(given: string): Goal {
    const name = entryName(given);
    const known = this.milestones.get(name.toLowerCase());
    if (known) return known;
    const milestone = { id: this.idFor(name), name, goals: [] };
    this.added.set(milestone.id, milestone);
    for (const word of [milestone.id, name]) keep(this.milestones, word, milestone);
    return milestone;
  }

  /** Looks in `milestone` first, then everywhere. A new goal goes there, or else in the active milestone. */
  goal(given: string, milestone?: string): Goal {
    const name = entryName(given).toLowerCase();
    const named = milestone ? this.milestones.get(entryName(milestone).toLowerCase()) : undefined;
    return (
      (named && this.goals.get(`${named.id.toLowerCase()}\n${name}`)) ??
      this.goals.get(name) ??
      this.goalIn(this.milestone(milestone?.trim() ? milestone : (this.active ?? FIRST_MILESTONE)), given)
    );
  }

  /** Looks only in the milestone: another one may have a goal of the same name. */
  goalIn(milestone: Goal, given: string): Goal {
    const name = entryName(given);
    const known = this.goals.get(`${milestone.id}\n${name}`.toLowerCase());
    if (known) return known;
    const goal = { id: this.idFor(name), name };
    const entry = this.added.get(milestone.id) ?? { id: milestone.id, name: milestone.name, goals: [] };
    this.added.set(milestone.id, entry);
    entry.goals.push(goal);
    for (const word of [goal.id, name]) this.keepGoal(milestone, word, goal);
    return goal;
  }

  private keepGoal(milestone: Goal, word: string, goal: Goal): void {
    for (const key of [word, `${milestone.id}\n${word}`]) keep(this.goals, key, goal);
  }
}

function keep(found: Map<string, Goal>, key: string, entry: Goal): void {
  if (!found.has(key.toLowerCase())) found.set(key.toLowerCase(), entry);
}
