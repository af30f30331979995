// What a phase is told of those before it. However long the run, it stays within one budget.
import { stateSummary, type PhaseResult } from '../core/phase-results';
import { filesOf, type Phase } from '../core/plan';
import { oneLine } from '../core/text';

/** 8,000 tokens, at four characters each. */
export const BUDGET = 32_000;
/** What does not bear on a phase gets little of that. */
const BUDGET_FOR_THE_REST = 3500;

export function describeEarlierPhases(phase: Phase, ended: PhaseResult[]): string {
  const files = new Set(filesOf(phase));
  const touches = (others: string[]): boolean => others.some((file) => files.has(file));
  const isDependency = ({ id }: PhaseResult): boolean => phase.depends_on.includes(id);
  const passed = ended.filter(({ status }) => status === 'passed').reverse();
  const others = passed.filter((result) => !isDependency(result));
  const decisions = passed.flatMap((result) =>
    result.decisions.map((decision) => ({
      ...decision,
      from: result.id,
      isActive: isDependency(result) || touches(decision.files),
    })),
  );

  const bearing = [
    ...passed
      .filter(isDependency)
      .map(
        (result) =>
          `Phase ${result.id}, which this one depends on:\n${stateSummary({ ...result, decisions: [], tried: [] })}`,
      ),
    ...decisions
      .filter(({ isActive }) => isActive)
      .map(({ from, title, detail }) => `Decision of ${from}, which binds you: ${title}. ${detail}`),
    ...others
      .filter((result) => touches(result.files))
      .map(({ id, files: own, interfaces }) => `Phase ${id} changed ${own.join(', ')}. ${interfaces.join('; ')}`),
  ];
  const rest = others
    .map(({ id, built, files: own }) => [
      ...(touches(own) ? [] : [`${id}: ${oneLine(built, 80)}`]),
      ...decisions
        .filter(({ from, isActive }) => from === id && !isActive)
        .map(({ title }) => `${id} decided: ${oneLine(title, 60)}`),
    ])
    .flat();

  const whole = within(bearing, BUDGET - BUDGET_FOR_THE_REST - 100);
  const brief = within(
    [...bearing.filter((text) => !whole.includes(text)).map((text) => oneLine(text, 120)), ...rest],
    BUDGET_FOR_THE_REST,
  );
  const left = bearing.length + rest.length - whole.length - brief.length;
  return [...whole, ...brief, ...(left > 0 ? [`And ${left} more, which the code shows.`] : [])].join('\n');
}

function within(texts: string[], budget: number): string[] {
  let used = 0;
  return texts.filter((text) => used + text.length < budget && (used += text.length + 1));
}
