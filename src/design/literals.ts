// The colours and sizes that a file spells out.
import { colorOf, pxOf, useOf, type Quantity, type Use } from './project-tokens';
import { declarationsIn, type Declaration } from './style-text';

export type Literal = Quantity & { text: string; property: string; line: number };

const STYLE_SHEET = /\.(s?css|sass|less|pcss)$/i;
const VARIABLE = /^(--|[$@])/;
const TAKES_COLOR = /^(background|border|outline|fill|stroke|text-decoration|column-rule|filter)|(colou?rs?|shadow)$/;
const SIZE_PROPERTIES: [RegExp, Use][] = [
  [/^(margin|padding)(-|$)|^((row|column|grid)-)?gap$/, 'space'],
  [/^font(-size)?$/, 'text'],
  [/^border-.*radius$/, 'radius'],
  [/^border(-(top|right|bottom|left|inline|block|start|end))*(-width)?$/, 'border'],
  [/^((min|max)-)?(width|height)$/, 'box'],
];
const PIECE =
  /(?<![\w&#$@.-])(?:#[\da-f]{3,8}|(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch)|color)\([^()]{1,80}\)|-?[\d.]{1,12}(?:px|rem|pt)|[a-z]{3,20}(?![(.]))(?![\w-])/gi;

/** In the order of the file. Nothing and a hairline are not sizes that a token would hold. */
export function literalsIn(file: string, text: string): Literal[] {
  const found = declarationsIn(text, STYLE_SHEET.test(file))
    .flatMap((declaration) => piecesOf(declaration, /\.[jt]sx$/i.test(file)))
    .filter((piece) => ('px' in piece ? piece.px > 1 : piece.color.alpha !== 0))
    .sort((one, other) => one.offset - other.offset);
  let [line, reached] = [1, 0];
  return found.map(({ offset, ...literal }) => {
    for (; reached < offset; reached++) if (text[reached] === '\n') line++;
    return { ...literal, line };
  });
}

type Piece = Quantity & { text: string; property: string; offset: number };

function piecesOf(declaration: Declaration, isJsx: boolean): Piece[] {
  const { property, value, offset, form } = declaration;
  const use = VARIABLE.test(property)
    ? useOf(property)
    : SIZE_PROPERTIES.find(([pattern]) => pattern.test(property))?.[1];
  const isSize = use !== undefined && use !== 'other';
  const bare = /^\d+(?:\.\d+)?(?=\s*(?:,|$))/.exec(value)?.[0];
  if (isJsx && isSize && bare && form !== 'assignment')
    return [{ px: Number(bare), use, text: bare, property, offset }];
  return Array.from(value.matchAll(PIECE)).flatMap(({ 0: text, index }): Piece[] => {
    const place = { text, property, offset: offset + index };
    const px = pxOf(text);
    // After the slash of `font` comes a line height.
    if (px !== undefined) return isSize && value[index - 1] !== '/' ? [{ px, use, ...place }] : [];
    const color = mayBeColor(text, index, declaration) ? colorOf(text) : undefined;
    return color ? [{ color, ...place }] : [];
  });
}

/** Outside a style, "red" may be data, and "#123" an issue or an element. */
function mayBeColor(text: string, index: number, { property, value, form }: Declaration): boolean {
  const takesColor = TAKES_COLOR.test(property);
  if (/^[a-z]+$/i.test(text)) return form === 'css' && takesColor;
  const followsProse = /\b(?!solid|dashed|dotted|double|inset|repeat|center)[a-z]+ $/i.test(
    value.slice(Math.max(0, index - 20), index),
  );
  if (followsProse && /^#\d{3,4}$/.test(text)) return false;
  if (form === 'css' && (takesColor || VARIABLE.test(property) || property === 'font-size')) return true;
  const isWholeString = /^["'`]$/.test(value[index - 1] ?? '') && value[index - 1] === value[index + text.length];
  if (takesColor) return true;
  const namesElement =
    /href|selector|target|anchor|hash|^(to|el|id)$/i.test(property) || /\($/.test(value.slice(0, index - 1));
  return isWholeString && !namesElement && (text.includes('(') || /^#(?=.*\d)(?=.*[a-f]).{6,}$/i.test(text));
}
