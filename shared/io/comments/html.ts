import { Parser } from "htmlparser2";

/** Quoted replies and link previews are not the writer's words. */
const LEFT_OUT = new Set(["blockquote", "aside", "script", "style", "svg"]);
const BLOCK = /^(?:p|div|li|ul|ol|pre|h[1-6]|hr|table|tr|td|th|details|summary|blockquote|aside)$/;

/** The words of a post's HTML, with a blank line between its blocks. */
export function htmlToText(html: string): string {
  const blocks = [""];
  let leftOut = 0;
  const cross = (tag: string, step: number): void => {
    if (LEFT_OUT.has(tag)) leftOut += step;
    if (BLOCK.test(tag)) blocks.push("");
  };
  const append = (text: string): void => {
    if (leftOut === 0) blocks[blocks.length - 1] += text;
  };
  new Parser({
    onopentagname: (tag) => (tag === "br" ? append("\n") : cross(tag, 1)),
    onclosetag: (tag) => cross(tag, -1),
    ontext: append,
  }).end(html);
  return blocks
    .map((block) => block.trim().replaceAll("\n\n", "\n"))
    .filter(Boolean)
    .join("\n\n");
}
