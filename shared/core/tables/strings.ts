import { IntList } from "./int-list.ts";

/** Strings laid end to end as UTF-8. */
export interface Strings {
  starts: Int32Array;
  bytes: Buffer;
}

export function stringAt({ starts, bytes }: Strings, index: number): string {
  return bytes.toString("utf8", starts[index], starts[index + 1]);
}

export class StringsBuilder {
  private readonly starts = new IntList();
  private bytes: Buffer = Buffer.alloc(1024);
  private used = 0;

  constructor() {
    this.starts.push(0);
  }

  push(text: string): void {
    const needed = this.used + text.length * 3;
    if (needed > this.bytes.length) this.bytes = Buffer.concat([this.bytes], needed * 2);
    if (text !== "") this.used += this.bytes.write(text, this.used);
    this.starts.push(this.used);
  }

  finish(): Strings {
    return { starts: this.starts.toArray(), bytes: Buffer.from(this.bytes.subarray(0, this.used)) };
  }
}
