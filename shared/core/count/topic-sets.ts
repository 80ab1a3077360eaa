/** Numbers the topics, and each set of them that a comment has had. Set 0 is the empty one. */
export class TopicSets {
  readonly names: string[] = [];
  /** By set: its topics. */
  readonly members: number[][] = [[]];
  private readonly topics = new Map<string, number>();
  private readonly sets = new Map<string, number>();

  intern(names: string[]): number {
    if (names.length === 0) return 0;
    const topics = names.map((name) => this.topics.getOrInsertComputed(name, () => this.names.push(name) - 1));
    return this.sets.getOrInsertComputed(topics.sort((a, b) => a - b).join(), () => this.members.push(topics) - 1);
  }

  /** By set: 1 if it has the topic. */
  having(name: string): Uint8Array {
    const topic = this.topics.get(name) ?? -1;
    return Uint8Array.from(this.members, (topics) => Number(topics.includes(topic)));
  }
}
