import type { TestCase } from '../../core/results';
import { readJunit } from './junit';
import { readJestReport, readOwnReport } from './node-runners';
import { readTap } from './tap';

/** Undefined for a file that is no whole report. */
export function readReport(name: string, text: string): TestCase[] | undefined {
  if (name.endsWith('.tests.jsonl')) return readOwnReport(text);
  if (name.endsWith('.jest.json')) return readJestReport(text);
  return text.trimStart().startsWith('<') ? readJunit(text) : readTap(text);
}
