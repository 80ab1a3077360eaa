import { OUTSIDE, Place, type Segment, type Story, type Token } from "./story.ts";

const PLACES = Object.values(Place);
/** A name so unlikely is left out, before its chance leaves the range of a double. */
const NEGLIGIBLE = 1e-200;

/** Every way to tag one sentence under a story, summed by the forward-backward algorithm over segments. */
export class Lattice {
  /** By token and label: the chance of the word alone. */
  readonly words: Float64Array;
  private readonly size: number;
  readonly labels: number;
  private readonly longest: number;
  /** By token, the label before it and its own: the chance that a segment starts so. */
  private readonly steps: Float64Array;
  /** By last token, length and label: the chance of the segment's words, scaled as `forward` is. */
  private readonly segments: Float64Array;
  /** By token and label: the mass that ends just before it, and that enters it. */
  private readonly forward: Float64Array;
  private readonly entering: Float64Array;
  private backward?: Float64Array;

  /** `longest` is the most tokens in a name. */
  constructor(story: Story, tokens: readonly Token[], longest: number) {
    const { labels } = story;
    const size = tokens.length;
    [this.size, this.labels, this.longest] = [size, labels, longest];
    this.words = new Float64Array(size * labels);
    this.steps = new Float64Array(size * (labels + 1) * labels);
    this.segments = new Float64Array(size * longest * labels);
    this.forward = new Float64Array((size + 1) * (labels + 1));
    this.entering = new Float64Array(size * labels);
    this.forward[labels] = 1;

    const plain = new Float64Array((labels + 1) * labels);
    const placed = new Float64Array(size * labels * PLACES.length);
    const looks = new Float64Array(size * labels);
    const scales = new Float64Array(size);
    for (let last = 0; last < size; last++) {
      for (let label = 0; label < labels; label++) {
        if (!(((tokens[last].labels ?? -1) >> label) & 1)) continue;
        const cell = last * labels + label;
        const word = story.wordChance(tokens[last], label);
        this.words[cell] = word;
        for (let before = 0; before <= labels; before++) {
          const mass = this.forward[last * (labels + 1) + before];
          if (mass === 0) continue;
          plain[before * labels + label] ||= story.labelChance(before, label);
          let step = story.openingChance(tokens, last, before, label, plain[before * labels + label]);
          if (label === OUTSIDE) step *= story.ordinaryChance(tokens, last, before, word);
          this.steps[this.step(last, before, label)] = step;
          this.entering[cell] += mass * step;
        }
        if (label === OUTSIDE) {
          this.segments[this.segment(last, last, label)] = 1;
          continue;
        }
        for (const place of PLACES.slice(0, longest > 1 ? undefined : 1))
          placed[cell * PLACES.length + place] = story.placedChance(tokens[last], label, place, word);
        if (last > 0 && longest > 1) looks[cell] = story.innerLookChance(tokens, last, label);

        // `tail` is the chance of the words after the first, and `rest` that of their looks over the scales.
        for (let first = last, tail = 1, rest = 1; first >= 0 && last - first < longest; first--) {
          const at = first * labels + label;
          if (this.words[at] === 0 || tail < NEGLIGIBLE) break;
          const [opening, inner] = first === last ? [Place.Alone, Place.Last] : [Place.First, Place.Middle];
          if (first < last) rest /= scales[first];
          const name = story.nameChance(tokens, first, last, label, placed[at * PLACES.length + opening] * tail);
          this.segments[this.segment(first, last, label)] = name * rest;
          tail *= placed[at * PLACES.length + inner];
          rest *= looks[at];
          if (rest > 1 / NEGLIGIBLE) break;
        }
      }
      scales[last] = this.close(last);
    }
  }

  /** The chance that these tokens are one segment with this label, given the sentence. */
  chance(first: number, last: number, label: number): number {
    if (last - first >= this.longest) return 0;
    this.backward ??= this.sumBackward();
    return this.arriving(first, last, label) * this.backward[(last + 1) * this.labels + label];
  }

  /** Draws the sentence's names, in order. */
  sample(random: () => number): Segment[] {
    const { labels, longest } = this;
    const draw = (count: number, weight: (choice: number) => number): number => {
      const weights = Array.from({ length: count }, (_, choice) => weight(choice));
      let left = random() * weights.reduce((sum, each) => sum + each);
      let choice = weights.findLastIndex((each) => each > 0);
      for (; left > weights[choice] && choice > 0; choice--) left -= weights[choice];
      return choice;
    };
    const names: Segment[] = [];
    for (let last = this.size - 1, next = -1; last >= 0; ) {
      const end = last + 1;
      const after = next;
      const label = draw(
        labels,
        (label) =>
          this.forward[end * (labels + 1) + label] * (after < 0 ? 1 : this.steps[this.step(end, label, after)]),
      );
      const first = last - draw(Math.min(longest, end), (back) => this.arriving(end - 1 - back, end - 1, label));
      if (label !== OUTSIDE) names.push({ first, last, label });
      [last, next] = [first - 1, label];
    }
    return names.reverse();
  }

  private step(token: number, before: number, label: number): number {
    return (token * (this.labels + 1) + before) * this.labels + label;
  }

  private segment(first: number, last: number, label: number): number {
    return (last * this.longest + last - first) * this.labels + label;
  }

  private arriving(first: number, last: number, label: number): number {
    return this.entering[first * this.labels + label] * this.segments[this.segment(first, last, label)];
  }

  /** Sums the segments that end at a token, scales them to a mass of 1, and returns the scale. */
  private close(last: number): number {
    const { labels, longest, forward, segments } = this;
    const row = (last + 1) * (labels + 1);
    let scale = 0;
    for (let label = 0; label < labels; label++) {
      for (let first = last; first >= 0 && last - first < longest; first--)
        forward[row + label] += this.arriving(first, last, label);
      scale += forward[row + label];
    }
    for (let label = 0; label < labels; label++) forward[row + label] /= scale;
    for (let at = last * longest * labels; at < (last + 1) * longest * labels; at++) segments[at] /= scale;
    return scale;
  }

  /** By token, and the label that ends before it: the mass of the rest of the sentence. */
  private sumBackward(): Float64Array {
    const { size, labels, longest } = this;
    const backward = new Float64Array((size + 1) * labels).fill(1, size * labels);
    for (let first = size - 1; first > 0; first--) {
      for (let label = 0; label < labels; label++) {
        let rest = 0;
        for (let last = first; last < size && last - first < longest; last++)
          rest += this.segments[this.segment(first, last, label)] * backward[(last + 1) * labels + label];
        for (let before = 0; before < labels && rest > 0; before++)
          backward[first * labels + before] += this.steps[this.step(first, before, label)] * rest;
      }
    }
    return backward;
  }
}
