import { NamedropError } from "../../shared/contracts/errors.ts";
import type { Identity } from "../../shared/contracts/identity.ts";

const FORMAT = 1;
/** Below the broker's `offset.metadata.max.bytes`, which is 4,096 by default. */
const MAX_BYTES = 3500;

/** What stands before and after the id in a source's keys. Null if they have no one form. */
type Form = [prefix: string, suffix: string] | null;

/**
 * How the producers of one partition make keys of ids, such as `c1`, `forum:c1` or `{"id":"c1"}`. A deletion has only
 * its key, and this finds the comment that it means. It is committed with the offset, so the next owner has it too.
 */
export class KeyForms {
  private readonly bySource = new Map<string | null, Form>();
  private full = false;

  /** From what `toString` gave, or whatever else was committed with an offset. */
  constructor(stored: string | null) {
    if (!stored?.startsWith('{"keyForms":')) return;
    const { keyForms: format, forms, full } = JSON.parse(stored);
    if (format !== FORMAT) {
      throw new NamedropError(
        "BAD_FORMAT",
        `the group's offsets have format ${format}, and this release reads ${FORMAT}: upgrade`,
      );
    }
    this.bySource = new Map(forms);
    this.full = full;
  }

  /** Whether some comments' keys do not show their identity. */
  get incomplete(): boolean {
    return this.full || [...this.bySource.values()].includes(null);
  }

  learn(key: string, { source, id }: Identity): void {
    const name = source ?? null;
    const form = this.bySource.get(name);
    if (form !== undefined) {
      if (form && key !== form[0] + id + form[1]) this.bySource.set(name, null);
    } else if (!this.full) {
      const at = key.lastIndexOf(id);
      this.bySource.set(name, at < 0 ? null : [key.slice(0, at), key.slice(at + id.length)]);
      this.full = Buffer.byteLength(this.toString()) > MAX_BYTES;
      if (this.full) this.bySource.delete(name);
    }
  }

  /** The comments that would have come with this key. */
  *identities(key: string): Generator<Identity> {
    for (const [source, form] of this.bySource) {
      if (!form) continue;
      const id = key.slice(form[0].length, key.length - form[1].length);
      if (id !== "" && key === form[0] + id + form[1]) yield { source: source ?? undefined, id };
    }
  }

  toString(): string {
    if (this.bySource.size === 0 && !this.full) return "";
    return JSON.stringify({ keyForms: FORMAT, forms: [...this.bySource], full: this.full });
  }
}
