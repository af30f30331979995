// Markup in which text stays text: whatever is put into a template is escaped, unless a template made it.
export class Html {
  constructor(readonly markup: string) {}
}

type Piece = Html | string | number | false | undefined | Piece[];

export function markup(parts: TemplateStringsArray, ...pieces: Piece[]): Html {
  return new Html(parts.map((part, index) => part + markupOf(pieces[index])).join(''));
}

function markupOf(piece: Piece): string {
  if (piece instanceof Html) return piece.markup;
  if (Array.isArray(piece)) return piece.map(markupOf).join('');
  if (piece === false || piece === undefined) return '';
  return String(piece).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
