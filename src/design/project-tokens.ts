// The colours and sizes that a project's token files define, whether MPL or a person wrote them.
import { parse as parseColor, rgb, type Color } from 'culori';
import { DOCS_FOLDER, type Docs } from '../core/foundation';
import type { Finding } from '../core/gates';
import { parseJson } from '../core/saved-json';
import { REM_PX } from '../protocol/design-tokens';
import { withoutComments } from './style-text';

/** What a size is for. A token stands in only for a size of its own use, or for any if its name gives none. */
export type Use = 'space' | 'text' | 'radius' | 'border' | 'box';
export type Quantity = { color: Color } | { px: number; use: Use | undefined };
/** `isVariant` marks a name's later values, such as its dark one. */
export type ProjectToken = Quantity & { name: string; text: string; isVariant: boolean };

const UNIT_PX: Record<string, number> = { px: 1, rem: REM_PX, pt: 4 / 3 };
/** The first that matches counts. Nothing that is looked for stands in for a breakpoint or a line height. */
const USES: [RegExp, Use | 'other'][] = [
  [/letter|tracking|leading|line-?height|breakpoint|screen|shadow|blur|weight/i, 'other'],
  [/radi(us|i)|round|corner/i, 'radius'],
  [/border|stroke/i, 'border'],
  [/spac(e|ing)|gap|gutter|padding|margin|inset/i, 'space'],
  [/font|text|typ[eo]|\bfs\b/i, 'text'],
  [/height|width|icon|container/i, 'box'],
];

/** A file that cannot be read is a note, not an error: tokens themselves only ever lead to notes. */
export function tokensIn(docs: Docs): { tokens: ProjectToken[]; unreadable: Finding[] } {
  const unreadable: Finding[] = [];
  const files = (ending: RegExp): [string, string][] =>
    Object.entries(docs).filter(([name]) => /^tokens\//i.test(name) && ending.test(name));
  const inCss = files(/\.css$/i).flatMap(([, text]) =>
    Array.from(
      withoutComments(text).matchAll(/(?<![\w-])(--[\w-]+)\s*:([^;{}]*)/g),
      ([, name = '', value = '']): Pair => [name, value.replace(/!\w+/, '').trim()],
    ),
  );
  // A JSON file is mostly the same tokens again, and the name that CSS knows is the one to suggest.
  const known = new Set(inCss.map(([, value]) => value.toLowerCase()));
  const inJson = files(/\.json$/i)
    .flatMap(([name, text]) => {
      const parsed = parseJson(text);
      if (!('problems' in parsed)) return pairsOf(parsed.raw, []);
      for (const { line, message } of parsed.problems)
        unreadable.push({ message: `The tokens in ${DOCS_FOLDER}/${name} were not used. Line ${line}: ${message}.` });
      return [];
    })
    .filter(([, value]) => !known.has(value.toLowerCase()));
  const seen = new Set<string>();
  const tokens = [...inCss, ...inJson].flatMap(([name, text]) => {
    const quantity = quantityOf(text, name);
    const isVariant = seen.has(name) || /^dark\.|\.dark\./i.test(name);
    seen.add(name);
    return quantity ? [{ ...quantity, name, text, isVariant }] : [];
  });
  return { tokens, unreadable };
}

export function useOf(name: string): Use | 'other' | undefined {
  return USES.find(([pattern]) => pattern.test(name))?.[1];
}

export function pxOf(text: string): number | undefined {
  const [, amount, unit = ''] = /^(-?(?:\d+\.?\d*|\.\d+))(px|rem|pt)$/i.exec(text.slice(0, 40)) ?? [];
  return amount === undefined ? undefined : Math.abs(Number(amount)) * (UNIT_PX[unit.toLowerCase()] ?? 1);
}

export function colorOf(text: string): Color | undefined {
  // The library reads "700" and "fade" as hex colours, and throws on some functions that are not colours.
  if (/^[\da-f]+$/i.test(text)) return undefined;
  try {
    return rgb(parseColor(text.toLowerCase()));
  } catch {
    return undefined;
  }
}

type Pair = [name: string, value: string];

function quantityOf(text: string, name: string): Quantity | undefined {
  const [px, use] = [pxOf(text), useOf(name)];
  if (px !== undefined) return use === 'other' ? undefined : { px, use };
  const color = colorOf(text);
  return color && { color };
}

/** Reads the W3C format, its older form with `value`, and plain nested values. */
function pairsOf(node: unknown, path: string[]): Pair[] {
  const name = path.filter((key) => !/^\$?value$/.test(key)).join('.');
  if (typeof node === 'string') return [[name, node]];
  if (typeof node === 'number') return useOf(name) && !/ratio|scale|opacity/i.test(name) ? [[name, `${node}px`]] : [];
  if (typeof node !== 'object' || node === null) return [];
  const { value, unit, hex, colorSpace, components, alpha } = node as Record<string, unknown>;
  if (typeof value === 'number' && typeof unit === 'string') return [[name, `${value}${unit}`]];
  if (typeof colorSpace === 'string' && Array.isArray(components)) {
    if (typeof hex === 'string' && alpha === undefined) return [[name, hex]];
    const parts = `${components.join(' ')} / ${Number(alpha ?? 1)}`;
    return [
      [
        name,
        /^(hsl|hwb|(ok)?l(ab|ch))$/.test(colorSpace) ? `${colorSpace}(${parts})` : `color(${colorSpace} ${parts})`,
      ],
    ];
  }
  return Object.entries(node).flatMap(([key, child]) =>
    /^\$(?!value$)/.test(key) ? [] : pairsOf(child, [...path, key]),
  );
}
