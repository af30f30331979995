// Finds declarations in style sheets, markup and scripts alike. Styles sit in strings, attributes and templates of
// many languages, so this reads text and parses none. Every pattern is bounded, or consumes what it has scanned.

export interface Declaration {
  /** In CSS's spelling: `backgroundColor` is `background-color`. */
  property: string;
  value: string;
  /** Where the value starts in the file. */
  offset: number;
  /** `css` is surely a style. `object` is a key in a script, and `assignment` an attribute or a variable. */
  form: 'css' | 'object' | 'assignment';
}

const LONGEST_VALUE = 600;
const STRING_OR_COMMENT =
  /("[^"\n]{0,500}"|'[^'\n]{0,500}')|\/\*[^]*?(?:\*\/|$)|<!--[^]*?(?:-->|$)|\{\{!(?:--)?[^]*?(?:\}\}|$)|\{# [^]*?(?:#\}|$)|(?<![^\s;,{])\/\/.*/g;
/** Conditions, addresses, and a variable with its fallback. */
const NOT_VALUES =
  /@(?:media|container|supports|custom-media)\b[^{;]{0,400}|\b(?:url|var|env|theme|map[.-]get)\((?:[^()]|\([^()]{0,100}\)){0,300}\)|\bdata:[a-z]+\/[^"\s)]*/g;
const STYLE_ELEMENT = /(<style\b[^>]{0,200}>[^]*?(?:<\/style|$))/;
const KEY =
  /(?<![\w$@#>-])(?<!\? ?["']?)((?:--|[$@])?[a-zA-Z][\w-]{0,80})["']?(?: ?(:)(?!:)| ?=(?![=>]) ?\{?)\s{0,40}/g;
const UTILITY = /(?<![\w-])-?([a-z][a-z-]{0,20})-\[(?=([^\]\s]{1,80})\])/g;
const UTILITY_PROPERTIES: [RegExp, string][] = [
  [/^([mp][xytrblse]?|gap(-[xy])?|space-[xy])$/, 'padding'],
  [/^rounded/, 'border-radius'],
  [/^border/, 'border'],
  [/^text$/, 'font-size'],
  [/^(bg|from|via|to|fill|stroke|ring|outline|shadow)$/, 'background'],
];

/** Every other character keeps its place. */
export function withoutComments(text: string): string {
  return text.replace(STRING_OR_COMMENT, (found, string?: string) => string ?? blank(found));
}

export function declarationsIn(source: string, isStyleSheet: boolean): Declaration[] {
  let reached = 0;
  // Every second part is a style element.
  return withoutComments(source)
    .replace(NOT_VALUES, blank)
    .split(STYLE_ELEMENT)
    .flatMap((part, index) => {
      const start = reached;
      reached += part.length;
      const found = [...keyedIn(part, isStyleSheet || index % 2 === 1), ...utilitiesIn(part)];
      return found.map((declaration) => ({ ...declaration, offset: start + declaration.offset }));
    });
}

function keyedIn(text: string, isStyleSheet: boolean): Declaration[] {
  const keys = [...text.matchAll(KEY)];
  return keys.flatMap((match, index): Declaration[] => {
    const [whole, key = '', colon] = match;
    const offset = match.index + whole.length;
    const rest = text.slice(offset, Math.min(keys[index + 1]?.index ?? Infinity, offset + LONGEST_VALUE));
    const [, all = '', end] =
      (isStyleSheet ? null : /^("[^"]*"|'[^']*')()/.exec(rest)) ?? /^([^;{}<>]*)(.?)/.exec(rest) ?? [];
    // What comes before a brace is a selector, as in `a:hover #add {`.
    if (isStyleSheet && end === '{') return [];
    const value = end === ';' || all.startsWith('[') ? all : (all.split('\n')[0] ?? '');
    if (isStyleSheet) return [{ property: key.toLowerCase(), value, offset, form: 'css' }];

    const before = text.slice(Math.max(0, match.index - 200), match.index);
    // In an `sx` property a number is a step of the theme's own scale.
    if (/^\d/.test(value) && /\bsx=\{\{[^}]*$/.test(before)) return [];
    const isCss = (colon && end === ';') || /\bstyle(\.|=("[^"]*|'[^']*|\{\{[^}]*))$/.test(before);
    const property = key.replace(/(?<=[a-z])[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    return [{ property, value, offset, form: isCss ? 'css' : colon ? 'object' : 'assignment' }];
  });
}

/** Tailwind's arbitrary values, such as `p-[13px]`. */
function utilitiesIn(text: string): Declaration[] {
  return Array.from(text.matchAll(UTILITY)).flatMap(
    ({ 0: whole, 1: name = '', 2: value = '', index }): Declaration[] => {
      const property = UTILITY_PROPERTIES.find(([pattern]) => pattern.test(name))?.[1];
      return property
        ? [{ property, value: value.replaceAll('_', ' '), offset: index + whole.length, form: 'css' }]
        : [];
    },
  );
}

function blank(text: string): string {
  return text.replace(/[^\n]/g, ' ');
}
