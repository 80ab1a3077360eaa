import type { Tokens } from "../../text/tokens.ts";
import { Relation, Rules } from "./rules.ts";
import { Tag } from "./tagger.ts";
import { Window } from "./window.ts";

export { RELATION_NAMES, Relation, ROLE_NAMES, Role } from "./rules.ts";
export { TAG_NAMES, Tag } from "./tagger.ts";
export { REACH_AFTER, REACH_BEFORE } from "./window.ts";

/** The grammar around one spot. */
export class Syntax {
  /** The `Tag` of the token before the spot, or `NONE` at the start of a sentence. */
  readonly before: number;
  /** The `Tag` of the spot's first and last word; `SYM` for a name made of symbols. */
  readonly first: number;
  readonly last: number;
  /** The `Tag` of the token after the spot, or `NONE` at the end of a sentence. */
  readonly after: number;
  /** The spot's `Role`. */
  readonly role: number;
  private readonly links: readonly number[];

  constructor(window: Window, symbols: boolean) {
    const { start, end } = window;
    this.before = window.tag(window.tag(start - 1) === Tag.PUNCT ? start - 2 : start - 1);
    this.first = symbols ? Tag.SYM : window.tag(start);
    this.last = symbols ? Tag.SYM : window.tag(end);
    this.after = window.tag(window.tag(end + 1) === Tag.PUNCT ? end + 2 : end + 1);
    ({ role: this.role, links: this.links } = new Rules(window));
  }

  /** The `Relation` between the spot and any token of the text; `None` beyond the reach. */
  relation(token: number): number {
    const { links } = this;
    for (let at = 0; at < links.length; at += 2) if (links[at] === token) return links[at + 1];
    return Relation.None;
  }
}

const window = new Window();

/**
 * Reads the grammar around the spot on tokens `first` to `last`. For a name made of symbols, `last` is `first - 1`.
 * The result depends on the nearby tokens alone, and stays valid after later calls.
 */
export function readSyntax(tokens: Tokens, first: number, last: number): Syntax {
  window.read(tokens, first, last);
  return new Syntax(window, last < first);
}
