import type { Identity } from "../../shared/contracts/identity.ts";
import type { Skipped } from "../../shared/io/comments/format.ts";
import { counted, note } from "./terminal.ts";

/** Counts the posts that a command leaves out. */
export class Skips {
  private readonly counts = { private: 0, deleted: 0, other: 0 };

  /** Returns the identity to erase, if there is one. */
  add({ reason, source, id }: Skipped): Identity | undefined {
    this.counts[reason]++;
    return id === undefined ? undefined : { source, id };
  }

  report(): void {
    const parts = [
      this.counts.private > 0 && counted(this.counts.private, "private or hidden post"),
      this.counts.deleted > 0 && counted(this.counts.deleted, "deleted post"),
      this.counts.other > 0 && counted(this.counts.other, "record that is no comment", "records that are no comments"),
    ].filter(Boolean);
    if (parts.length > 0) note(`Skipped ${parts.join(", ")}.`);
  }
}
