// Parses the part of PowerShell that command lines use. Its tree-sitter grammar fails on ordinary words such as
// `--format=%h`, and stalls the process for seconds while V8 optimises it.

export interface Piece {
  source: string;
  /** For `(…)`, `$(…)`, `@(…)` and `{…}`, and for the substitutions inside a string. */
  body?: Statement[];
}

/** Pieces with no space between them. */
export type Word = Piece[];

export interface Stage {
  words: Word[];
  outputs: Word[];
}

export interface Statement {
  /** `&&` or `||`, where one joins it to the statement before. */
  joint?: string;
  /** What it starts with, as in `$a =`. */
  assignment?: string;
  stages: Stage[];
}

const MAX_DEPTH = 100;
const GAP = /(?:[ \t]|(?<= )`\n|(?<![^\s;])#[^\n]*)*/y;
const ASSIGNMENT = /\$[\w:]+ *[-+*/]?= */y;
const REDIRECTION = /[\d*]?>>?(?:&\d)?/y;
const OPENING = /[$@]?\(|@?\{/y;
const LITERAL = /@'\n[^]*?\n'@|@"\n(?:(?!\$\()[^])*?\n"@|'(?:[^']|'')*'/y;
const BARE = /(?:\$\{[\w:]+\}|`\w|(?![$@][({]|@['"])[^\s;|&(){}<>'"`#])+/y;
const IN_STRING = /(?:`[^]|""|(?!\$\()[^"`])*/y;

export function parsePowerShell(text: string): { statements: Statement[]; isWhole: boolean } {
  const parser = new Parser(text);
  return { statements: parser.statements(undefined, 0), isWhole: parser.isWhole };
}

class Parser {
  /** False once anything has been passed over. */
  isWhole = true;
  private at = 0;

  constructor(private readonly text: string) {}

  statements(closing: string | undefined, depth: number): Statement[] {
    if (depth > MAX_DEPTH) throw new RangeError('It is nested too deeply.');
    const statements: Statement[] = [];
    let joint: string | undefined;
    while (this.at < this.text.length) {
      const start = this.at;
      this.take(GAP);
      if (this.take(/[;\n]/y) !== undefined) continue;
      if (closing !== undefined && this.text[this.at] === closing) {
        this.at++;
        return statements;
      }
      const assignment = this.take(ASSIGNMENT);
      const stages = [this.stage(depth)];
      while (this.take(/\|(?!\|)\s*/y) !== undefined) stages.push(this.stage(depth));
      const isEmpty = stages.some(({ words }) => words.length === 0);
      if (!isEmpty || stages.length > 1) statements.push({ joint, assignment, stages });
      joint = this.take(/&&|\|\|/y);
      if (this.at === start || (isEmpty && (this.at < this.text.length || stages.length > 1))) this.passOver();
    }
    if (closing !== undefined || joint !== undefined) this.isWhole = false;
    return statements;
  }

  private stage(depth: number): Stage {
    const stage: Stage = { words: [], outputs: [] };
    for (;;) {
      this.take(GAP);
      const redirection = this.take(REDIRECTION);
      if (redirection?.includes('&')) continue;
      this.take(GAP);
      const caller = stage.words.length === 0 ? this.take(/&(?!&)/y) : undefined;
      const word = caller ? [{ source: caller }] : this.word(depth);
      if (word.length > 0) (redirection ? stage.outputs : stage.words).push(word);
      else {
        if (redirection || /[^;\n|)}]/.test(this.text[this.at] ?? '') !== this.text.startsWith('&&', this.at))
          this.isWhole = false;
        return stage;
      }
    }
  }

  private word(depth: number): Word {
    const pieces: Word = [];
    for (;;) {
      const start = this.at;
      // After a plain word a bracket starts another. After a value it calls a method.
      if (/^[({]/.test(this.text[start] ?? '') && /^[^$'"(@[]/.test(pieces[0]?.source ?? '')) return pieces;
      const opening = this.take(OPENING);
      let body = opening === undefined ? undefined : this.statements(opening.endsWith('{') ? '}' : ')', depth + 1);
      if (!body && this.take(/"/y) !== undefined) body = this.restOfString(depth);
      else if (!body && (this.take(LITERAL) ?? this.take(BARE)) === undefined) return pieces;
      pieces.push({ source: this.text.slice(start, this.at), body });
    }
  }

  private restOfString(depth: number): Statement[] | undefined {
    const inner: Statement[] = [];
    for (this.take(IN_STRING); this.take(/\$\(/y) !== undefined; this.take(IN_STRING))
      inner.push(...this.statements(')', depth + 1));
    if (this.take(/"/y) === undefined) this.isWhole = false;
    return inner.length > 0 ? inner : undefined;
  }

  private passOver(): void {
    this.isWhole = false;
    this.at++;
  }

  private take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const [found] = pattern.exec(this.text) ?? [];
    this.at += found?.length ?? 0;
    return found;
  }
}
