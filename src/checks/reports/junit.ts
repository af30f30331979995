import { XMLParser } from 'fast-xml-parser';
import { WHOLE_SUITE, type TestCase } from '../../core/results';

interface Element {
  [name: string]: Element[] | string | undefined;
}

const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: '@',
  alwaysCreateTextNode: true,
  parseTagValue: false,
  htmlEntities: true,
  processEntities: { enabled: true, maxTotalExpansions: Infinity, maxExpandedLength: Infinity },
  transformTagName: (name) => name.toLowerCase(),
  isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute,
});

/** Undefined for what is not whole, well-formed XML: half a report would hide the rest of the tests. */
export function readJunit(text: string): TestCase[] | undefined {
  try {
    // A report has no use for entities of its own, which could expand without bound.
    return text.includes('<!ENTITY') ? undefined : testsIn(parser.parse(text.trim(), true) as Element, []);
  } catch {
    return undefined;
  }
}

function testsIn(parent: Element, suites: string[]): TestCase[] {
  return [
    ...children(parent, 'testsuites').flatMap((group) => testsIn(group, suites)),
    ...children(parent, 'testsuite').flatMap((suite) => testsIn(suite, [...suites, attribute(suite, '@name') ?? ''])),
    ...children(parent, 'testcase').map((test) => readCase(test, suites, attribute(parent, '@file'))),
  ];
}

function readCase(test: Element, suites: string[], suiteFile: string | undefined): TestCase {
  const [failure] = [...children(test, 'failure'), ...children(test, 'error')];
  const summary = failure && attribute(failure, '@message');
  const body = failure && attribute(failure, '#text');
  const className = attribute(test, '@classname');
  return {
    // node:test gives every test the class name "test".
    suite: className && className !== 'test' ? className : suites.join(' '),
    name: summary === 'collection failure' ? WHOLE_SUITE : (attribute(test, '@name') ?? ''),
    status: failure ? 'failed' : children(test, 'skipped').length > 0 ? 'skipped' : 'passed',
    file: attribute(test, '@file') ?? suiteFile,
    message: (body?.includes(summary ?? '') ? body : [summary, body].filter(Boolean).join('\n')) || undefined,
  };
}

function children(element: Element, name: string): Element[] {
  const found = element[name];
  return Array.isArray(found) ? found : [];
}

function attribute(element: Element, name: string): string | undefined {
  const found = element[name];
  return typeof found === 'string' ? found : undefined;
}
