// Takes a reviewer's rulings and a person's answers into a report. The gates ask neither themselves.
import { amendGate, noFindings, type Finding, type GateReport } from '../core/gates';
import { describeBreach, type PivotPoint } from './pivot-points';

export interface PivotPointRuling extends Pick<Finding, 'file' | 'line'> {
  point: PivotPoint;
  holds: boolean;
  why: string;
}

export function withRulings(report: GateReport, rulings: PivotPointRuling[]): GateReport {
  const found = noFindings();
  for (const { point, holds, why, file, line } of rulings) {
    if (holds) found.notes.push({ message: `The reviewer finds that "${point.name}" holds.` });
    else
      found[point.isConfirmed ? 'failures' : 'flags'].push({
        about: point.name,
        file,
        line,
        message: describeBreach(point, why.replace(/\.$/, '')),
      });
  }
  const hard3 = amendGate(
    report.gates.hard3,
    found,
    rulings.map(({ point }) => point.name),
  );
  const summary = rulings.length > 0 ? hard3.summary.replace('left to judgement', 'judged') : hard3.summary;
  return { ...report, gates: { ...report.gates, hard3: { ...hard3, summary } } };
}

/** A person's word on a criterion that only they can judge: that it is met, or else what is wrong. */
export function withJudgement(report: GateReport, text: string, objection: string | undefined): GateReport {
  const failures =
    objection === undefined
      ? []
      : [{ about: text, message: `The user finds that this is not met: ${text}`, detail: objection }];
  const status = objection === undefined ? 'met' : 'unmet';
  return {
    ...report,
    gates: { ...report.gates, hard3: amendGate(report.gates.hard3, { failures }, [text]) },
    criteria: report.criteria.map((item) => (item.kind === 'H' && item.text === text ? { ...item, status } : item)),
  };
}
