// Prints the cost of `readSyntax` on real comments, and the heap while ever new words arrive.
import { readSyntax } from "../../shared/core/disambiguate/syntax/syntax.ts";
import { Tokenizer } from "../../shared/core/text/tokenize.ts";
import { dataFolder } from "../../shared/learn/data-folder.ts";

const COMMENTS = 40_000;
const PASSES = 5;
const NEW_WORDS = 1_000_000;

const all = await dataFolder("bench:syntax")<{ text: string }>("comments/music");
const texts = Array.from({ length: COMMENTS }, (_, at) => all[Math.floor((at * all.length) / COMMENTS)].text);
const tokenizer = new Tokenizer();

function microseconds(work: () => void): number {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return user + system;
}

/** The cost of a call with every eighth token as a spot, less that of tokenizing. */
function pass(): number {
  let calls = 0;
  const whole = microseconds(() => {
    for (const text of texts) {
      const tokens = tokenizer.comment(text);
      for (let token = text.length % 8; token < tokens.count; token += 8, calls++) readSyntax(tokens, token, token);
    }
  });
  const tokenizing = microseconds(() => {
    for (const text of texts) tokenizer.comment(text);
  });
  return (whole - tokenizing) / calls;
}

const loading = microseconds(() => readSyntax(tokenizer.comment("loved Smile"), 1, 1));
console.log(`first call: ${(loading / 1000).toFixed(0)} ms`);
const costs = Array.from({ length: PASSES }, pass).sort((a, b) => a - b);
console.log(`a call: ${costs[PASSES >> 1].toFixed(1)} µs`);

for (let words = 0; words <= 3 * NEW_WORDS; words++) {
  readSyntax(tokenizer.comment(`loved x${words.toString(36)}`), 1, 1);
  if (words % NEW_WORDS !== 0) continue;
  globalThis.gc?.();
  console.log(`heap after ${words} new words: ${(process.memoryUsage().heapUsed / 1e6).toFixed(1)} MB`);
}
