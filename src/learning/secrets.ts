// Takes secrets out of text before it is stored or sent to the Compound role.
import path from 'node:path';

export type Redact = (text: string) => string;

const HIDDEN = '[hidden]';
const SECRET_NAME =
  /(^|_)(PASS(WORD|WD|PHRASE)?|PWD|SECRETS?|TOKEN|KEY|CREDENTIALS?|AUTH|PAT|DSN)(_|$)|APIKEY|PASSWORD/i;
/** The first group is the secret. These have no issuer's prefix, so secretlint does not know them. */
const BY_SETTING = [
  /(?:pass(?:word|wd|phrase)|secret|token|api[ _-]?key|access[ _-]?key)\w{0,20}["'`]?(?: ?[:=] ?| is )["'`]?((?=[^\s"'`]{0,200}\d)[^\s"'`,;()]{6,200})/gi,
  /\b(?:Bearer|Basic) ((?=[\w.~+/-]{0,200}\d)[\w.~+/-]{16,}=*)/g,
  /:\/\/[^\s:/@]{0,100}:([^\s@/]{4,200})@/g,
  /(?<![\w-])(eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,})/g,
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----\s+([\w+/=\s]{16,})/g,
];
/** A word that was cut short may be most of a secret, and no rule would know it. */
const CUT_WORD = /(?<![!-~])[!-~]{8,}(?=…|\s\[… cut …\])|(?<=\[… cut …\]\s)[!-~]{8,}/g;

/**
 * Finds the secrets in all the strings of `source`. Resolves to a function that hides them in any text made from it.
 * `known` hides what the caller knows of.
 */
export async function redactorFor(source: unknown, known: Redact): Promise<Redact> {
  const content = [...new Set(stringsIn(source))].join('\n');
  const found = [
    ...(await lint(content)),
    ...BY_SETTING.flatMap((pattern) => Array.from(content.matchAll(pattern), ([, secret = '']) => secret)),
    ...fromEnvironment(),
  ];
  // One of several lines is also quoted with its line breaks changed.
  const parts = found.flatMap((secret) => secret.split(/\s+|\\n/).filter((part) => part.length >= 16));
  const secrets = [...new Set([...found, ...parts])]
    .filter((secret) => secret.length >= 4)
    .sort((one, other) => other.length - one.length);
  return (text) => secrets.reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), known(text)).replace(CUT_WORD, '');
}

async function lint(content: string): Promise<string[]> {
  const [{ lintSource }, { rules }] = await Promise.all([
    import('@secretlint/core'),
    import('@secretlint/secretlint-rule-preset-recommend'),
  ]);
  const config = {
    // That one rule would let a comment in the text turn the others off.
    rules: rules
      .filter(({ meta }) => !meta.id.endsWith('filter-comments'))
      .map((rule) => ({ id: rule.meta.id, rule, options: { enableIDScanRule: true } })),
  };
  const { messages } = await lintSource({
    source: { content, filePath: 'text.txt', ext: '.txt', contentType: 'text' },
    options: { config, noPhysicFilePath: true },
  });
  // Some rules give a range that is as long as the secret, and starts at its name.
  return messages.flatMap(({ range, data }) => [
    content.slice(...range),
    ...stringsIn(data).filter((value) => value.length >= 16),
  ]);
}

function fromEnvironment(): string[] {
  return Object.entries(process.env).flatMap(([name, value = '']) => {
    const isPlace = /(PWD|SOCK|FILE|PATH|DIR)$/i.test(name) && path.isAbsolute(value);
    const password = /:\/\/[^:/@]*:([^@/]{4,})@/.exec(value)?.[1];
    return [
      ...(SECRET_NAME.test(name) && value.length >= 8 && !isPlace ? [value] : []),
      ...(password ? [password] : []),
    ];
  });
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}
