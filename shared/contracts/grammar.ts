/** A row of word classes that many names follow. Each class stands for one word or several. */
export interface NamePattern {
  classes: string[];
  count: number;
  example: string;
}

/** What is left of names when only their open class is kept. */
export interface DerivedName {
  name: string;
  /** How many names it is left of. */
  count: number;
  /** The list that holds it, if that rules it out. */
  refusedAs?: string;
}

/** An entry that cleaning took out of a list. */
export interface RemovedName {
  name: string;
  from: string;
  /** The type that it really has, or null if it is only outside words. */
  to: string | null;
}

export interface Tag {
  start: number;
  end: number;
  surface: string;
  type: string;
  by: "grammar" | "crf";
  /** Only from a trained CRF. */
  confidence?: number;
}

export interface LabelledText {
  text: string;
  mentions: readonly { start: number; end: number; type: string }[];
}
