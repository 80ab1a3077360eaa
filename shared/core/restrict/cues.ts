import { NamedropError } from "../../contracts/errors.ts";
import type { CompiledCatalog } from "../catalog/compile.ts";
import { type Day, yearOf } from "../catalog/dates.ts";
import type { Rules } from "../domain/rules.ts";
import { Memo } from "../tables/memo.ts";
import { matchSteps, NO_MATCH, parseSteps, type Step, type Subject } from "./cue-pattern.ts";
import { compileCondition, type Predicate } from "./evaluate.ts";
import { parseRestriction } from "./parse.ts";

/** A restriction that the comment itself suggests. It is evidence, not a filter. */
export interface Cue {
  name: string;
  surface: string;
  restriction: string;
  predicate: Predicate;
}

export interface Detector {
  name: string;
  steps: Step[];
  restrict: string[];
}

const MAX_CUES = 12;
const NO_CUES: readonly Cue[] = [];
const BLANK = /\{(n|since|word)([+-]\d+)?\}/g;

/** Finds the cues that a domain's rules describe. */
export class CueReader {
  private readonly detectors: Detector[];
  /** Cues with no pattern, which hold for every dated comment. */
  private readonly standing: readonly Cue[];
  private readonly predicates: Memo<string, Predicate>;

  constructor(rules: Rules, compiled: CompiledCatalog) {
    this.predicates = new Memo(2000, (source) => compileCondition(parseRestriction(source), compiled, rules));
    this.detectors = rules.cues.flatMap(({ name, match, restrict }) =>
      match.map((source) => ({ name, steps: parseSteps(source, rules.words), restrict })),
    );
    this.standing = rules.cues
      .filter(({ match }) => match.length === 0)
      .flatMap(({ name, restrict }) => restrict.map((restriction) => this.cue(name, "", restriction)));
    for (const { name, restrict } of rules.cues) {
      try {
        for (const template of restrict) parseRestriction(template.replace(BLANK, "0"));
      } catch (cause) {
        throw new NamedropError("BAD_DOMAIN", `the cue "${name}": ${(cause as Error).message}`, { cause });
      }
    }
  }

  /** The detectors whose pattern can start with a word. */
  startingWith(text: string, cardinal: number, ordinal: number): Detector[] {
    return this.detectors.filter(({ steps: [step] }) => {
      if (step.optional) return true;
      return step.kind === "words" ? step.words.has(text) : !Number.isNaN(step.kind === "#" ? cardinal : ordinal);
    });
  }

  read(subject: Subject & { words: readonly { detectors: Detector[] }[] }, day: Day): readonly Cue[] {
    const { tokens, words } = subject;
    let cues = Number.isNaN(day) ? NO_CUES : this.standing;
    for (let first = 0; first < tokens.count && cues.length < MAX_CUES; first++) {
      const { detectors } = words[first];
      for (let at = 0; at < detectors.length; at++) {
        const end = matchSteps(subject, detectors[at].steps, 0, first, 1);
        if (end !== NO_MATCH) cues = this.withMatch(cues, detectors[at], subject, first, end, day);
      }
    }
    return cues;
  }

  /** Adds the restrictions that a detector makes of tokens `first` up to `end`. */
  private withMatch(
    known: readonly Cue[],
    { name, restrict }: Detector,
    { tokens, words }: Subject,
    first: number,
    end: number,
    day: Day,
  ): Cue[] {
    const numbers = words
      .slice(first, end)
      .map(({ cardinal, ordinal }) => (Number.isNaN(cardinal) ? ordinal : cardinal));
    const n = numbers.find((number) => !Number.isNaN(number)) ?? Number.NaN;
    // A year may be given by its last two digits.
    const since = n < 100 ? (yearOf(day) - n) % 100 : yearOf(day) - n;
    const cues = [...known];
    for (const template of restrict) {
      const restriction = template.replace(BLANK, (_, blank, shift = 0) =>
        blank === "word" ? words[first].text : String((blank === "n" ? n : since) + Number(shift)),
      );
      if (restriction.includes("NaN") || cues.some((cue) => cue.restriction === restriction)) continue;
      cues.push(this.cue(name, tokens.text.slice(tokens.starts[first], tokens.ends[end - 1]), restriction));
    }
    return cues;
  }

  private cue(name: string, surface: string, restriction: string): Cue {
    return { name, surface, restriction, predicate: this.predicates.get(restriction) };
  }
}
