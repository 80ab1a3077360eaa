import { z } from "zod";
import { NamedropError } from "../../../contracts/errors.ts";
import { checkFormat } from "../../../contracts/validate.ts";
import { KeyTable, MISSING } from "../../tables/key-table.ts";
import { storeWeights, weightsSchema } from "../../tables/weights.ts";
import { type Chain, marginals, viterbi } from "./chain.ts";
import { amountOf, keyOf, type Name, type Sequence } from "./feature.ts";
import { mayFollow, OUTSIDE, SCHEMES, type Scheme, spell, type TypedSpan, toSpans } from "./spans.ts";

const FORMAT = 1;

export interface CrfParts {
  labels: readonly string[];
  /** Given when the labels spell spans. Paths that spell none are then forbidden. */
  scheme?: Scheme;
  features: readonly Name[];
  /** At `feature * labels.length + label`. */
  weights: Float32Array;
  /** Laid out as a chain's. */
  transitions: ArrayLike<number>;
}

export interface ScoredSpan extends TypedSpan {
  /** The chance of exactly this span. */
  confidence: number;
}

const storedSchema = z.object({
  format: z.literal(FORMAT),
  labels: z.array(z.string()).min(1),
  scheme: z.enum(SCHEMES).optional(),
  features: z.array(z.int32()),
  weights: z.unknown(),
  transitions: z.array(z.number()),
});
export type StoredCrf = z.infer<typeof storedSchema>;

/** 0 for each transition that the scheme allows, and minus infinity for the others. */
export function allowedTransitions(labels: readonly string[], scheme?: Scheme): Float64Array {
  const edged = [...labels, OUTSIDE];
  return Float64Array.from(
    edged.flatMap((from) => edged.map((to) => (!scheme || mayFollow(from, to, scheme) ? 0 : -Infinity))),
  );
}

/** A linear-chain conditional random field. It stores features as hashes. Those it has not learned count for nothing. */
export class Crf {
  readonly labels: readonly string[];
  readonly #parts: CrfParts;
  readonly #rows: KeyTable;
  readonly #transitions: Float64Array;

  constructor(parts: CrfParts) {
    this.labels = parts.labels;
    this.#parts = parts;
    this.#rows = new KeyTable(parts.features.length);
    for (const [at, name] of parts.features.entries()) this.#rows.set(keyOf(name), 0, at * parts.labels.length);
    this.#transitions = allowedTransitions(parts.labels, parts.scheme).map((bar, at) => bar + parts.transitions[at]);
  }

  /** Reads what `toJSON` gave. */
  static read(stored: unknown): Crf {
    checkFormat(stored, "the CRF", FORMAT);
    const { data } = storedSchema.safeParse(stored);
    const read = data && weightsSchema(data.features.length * data.labels.length).safeParse(data.weights).data;
    if (!data || !read || data.transitions.length !== (data.labels.length + 1) ** 2) {
      throw new NamedropError("BAD_MODEL", "the CRF is damaged");
    }
    return new Crf({ ...data, weights: Float32Array.from(read.bytes, (byte) => byte * read.unit) });
  }

  /** Each weight is rounded to one byte, and features that this leaves without any are dropped. */
  toJSON(): StoredCrf {
    const { labels, scheme, features, weights, transitions } = this.#parts;
    const { unit } = storeWeights({ weights, bias: 0 });
    const row = (at: number): Float32Array => weights.subarray(at * labels.length, (at + 1) * labels.length);
    const kept = [...features.keys()].filter((at) => row(at).some((weight) => Math.round(weight / unit) !== 0));
    return {
      format: FORMAT,
      labels: [...labels],
      scheme,
      features: kept.map((at) => keyOf(features[at])),
      weights: storeWeights({ weights: Float32Array.from(kept.flatMap((at) => [...row(at)])), bias: 0 }),
      transitions: Array.from(transitions, (weight) => Number(weight.toFixed(4))),
    };
  }

  /** The caller may add evidence of its own to the chain's `states` before decoding it. */
  chain(sequence: Sequence): Chain {
    const size = this.labels.length;
    const { weights } = this.#parts;
    const states = new Float64Array(sequence.length * size);
    for (const [token, features] of sequence.entries()) {
      for (const feature of features) {
        const row = this.#rows.get(keyOf(feature), 0);
        if (row === MISSING) continue;
        const value = amountOf(feature);
        for (let label = 0; label < size; label++) states[token * size + label] += value * weights[row + label];
      }
    }
    return { size, states, transitions: this.#transitions };
  }

  /** The likeliest labels. */
  tag(chain: Chain): string[] {
    return viterbi(chain).map((label) => this.labels[label]);
  }

  /** The spans of the likeliest labels. */
  spans(chain: Chain): ScoredSpan[] {
    const spans = toSpans(this.tag(chain));
    if (spans.length === 0) return [];
    const chance = this.spanChances(chain);
    return spans.map((span) => ({ ...span, confidence: chance(span) }));
  }

  /** Gives the chance of any span, in time that grows with the span and not with the sequence. */
  spanChances(chain: Chain): (span: TypedSpan) => number {
    const { size, states, transitions } = chain;
    const { scheme = "BIO" } = this.#parts;
    const length = states.length / size;
    const { states: chances, forward } = marginals(chain);
    // The chance of label `from` at a token, given label `to` at the next.
    const given = (token: number, from: number, to: number): number => {
      const share = (label: number): number =>
        forward[token * size + label] * Math.exp(transitions[label * (size + 1) + to]);
      let sum = 0;
      for (let label = 0; label < size; label++) sum += share(label);
      return sum > 0 ? share(from) / sum : 0;
    };
    return (span) => {
      const path = spell(span, scheme).map((label) => this.labels.indexOf(label));
      if (path.includes(-1)) return 0;
      const last = path[path.length - 1];
      let chance = chances[(span.end - 1) * size + last];
      if (scheme === "BIO" && span.end < length) {
        const inside = this.labels.indexOf(`I-${span.type}`);
        chance -= chances[span.end * size + inside] * given(span.end - 1, last, inside);
      }
      for (let at = path.length - 2; at >= 0; at--) chance *= given(span.start + at, path[at], path[at + 1]);
      return Math.max(0, chance);
    };
  }
}
