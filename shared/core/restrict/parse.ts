import { NamedropError } from "../../contracts/errors.ts";

export const MAX_RESTRICTION_LENGTH = 1_000_000;
const MAX_RESTRICTION_DEPTH = 50;

export type Operator = "=" | "<" | "<=" | ">" | ">=" | "contains" | "known";

export type Condition =
  | { kind: "and" | "or"; parts: Condition[] }
  | { kind: "not"; part: Condition }
  /** True if the field stands in this relation to any of the values. */
  | { kind: "test"; field: string; operator: Operator; values: string[] };

interface Piece {
  text: string;
  quoted: boolean;
  at: number;
}

const PIECE = /\s*(?:["“]([^"”]*)["”]|'([^']*)'|(<=|>=|!=|==|[<>=(),]|[^\s<>=!(),"'“][^\s<>=!(),"]*))/y;
const COMPARISONS = ["=", "<", "<=", ">", ">=", "contains"] as const;

function split(source: string): Piece[] {
  const pieces: Piece[] = [];
  const end = source.trimEnd().length;
  for (let at = 0; at < end; at = PIECE.lastIndex) {
    PIECE.lastIndex = at;
    const match = PIECE.exec(source);
    const start = at + source.slice(at, match ? PIECE.lastIndex : end).search(/\S/);
    if (!match) fail(source[start] === "!" ? "a name with ! needs quotes" : "the quote is not closed", start);
    pieces.push({ text: match[1] ?? match[2] ?? match[3], quoted: match[3] === undefined, at: start });
  }
  return pieces;
}

function fail(cause: string, at: number): never {
  throw new NamedropError("BAD_RESTRICTION", `${cause} at character ${at + 1} of the restriction`);
}

class Parser {
  private readonly pieces: Piece[];
  private readonly length: number;
  private next = 0;

  constructor(source: string) {
    this.pieces = split(source);
    this.length = source.length;
  }

  whole(): Condition {
    const condition = this.list("or", 0);
    if (this.next < this.pieces.length) this.expected('"and" or "or" (a value with spaces needs quotes)');
    return condition;
  }

  private list(kind: "and" | "or", depth: number): Condition {
    const parts: Condition[] = [];
    do parts.push(kind === "or" ? this.list("and", depth) : this.term(depth));
    while (this.take(kind));
    return parts.length === 1 ? parts[0] : { kind, parts };
  }

  private term(depth: number): Condition {
    if (depth > MAX_RESTRICTION_DEPTH) this.expected(`at most ${MAX_RESTRICTION_DEPTH} levels of nesting`);
    if (this.take("not")) return { kind: "not", part: this.term(depth + 1) };
    if (!this.take("(")) return this.test();
    const inner = this.list("or", depth + 1);
    this.need(")");
    return inner;
  }

  private test(): Condition {
    const field = this.word("a field");
    const test = (operator: Operator, values: string[]): Condition => ({ kind: "test", field, operator, values });
    const not = (part: Condition): Condition => ({ kind: "not", part });
    if (this.take("is")) {
      if (this.take("known")) return test("known", []);
      this.need("unknown");
      return not(test("known", []));
    }
    if (this.take("!=")) return not(test("=", [this.word("a value")]));
    if (this.take("not")) {
      this.need("in");
      return not(test("=", this.values()));
    }
    if (this.take("in")) return test("=", this.values());
    const operator = this.take("==") ? "=" : COMPARISONS.find((word) => this.take(word));
    if (!operator) this.expected("one of = != < <= > >= in contains is");
    return test(operator, [this.word("a value")]);
  }

  private values(): string[] {
    const values: string[] = [];
    this.need("(");
    do values.push(this.word("a value"));
    while (this.take(","));
    this.need(")");
    return values;
  }

  private word(what: string): string {
    const piece = this.pieces[this.next];
    if (!piece || (!piece.quoted && /^[<>=!(),]/.test(piece.text))) this.expected(what);
    this.next++;
    return piece.text;
  }

  private take(word: string): boolean {
    const piece = this.pieces[this.next];
    if (!piece || piece.quoted || piece.text.toLowerCase() !== word) return false;
    this.next++;
    return true;
  }

  private need(word: string): void {
    if (!this.take(word)) this.expected(`"${word}"`);
  }

  private expected(what: string): never {
    const piece = this.pieces[this.next];
    const found = piece ? JSON.stringify(piece.text.slice(0, 40)) : "the end";
    return fail(`expected ${what}, but found ${found}`, piece?.at ?? this.length);
  }
}

export function parseRestriction(source: string): Condition {
  if (source.length > MAX_RESTRICTION_LENGTH) {
    throw new NamedropError("TOO_LARGE", `a restriction may have at most ${MAX_RESTRICTION_LENGTH} characters`);
  }
  return new Parser(source).whole();
}
