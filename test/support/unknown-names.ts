import { annotated } from "./dashboard.ts";

const TYPES = { "@": "artist", "%": "album", "": "track" };

/** A comment whose unknown names are written in braces: {a track}, {%an album}, {@an artist}. */
export function withUnknown(id: string, written: string, fields: object = {}) {
  const unknown: object[] = [];
  let dropped = 0;
  const text = written.replace(/\{([@%]?)(.*?)\}/g, (whole, mark, name, at) => {
    const start = at - dropped;
    dropped += whole.length - name.length;
    const span = { start, end: start + name.length, surface: name };
    unknown.push({ ...span, entity: null, type: TYPES[mark], name, confidence: 0.9, sentiment: "neutral" });
    return name;
  });
  const comment = annotated(id, text, fields);
  comment.mentions = [...comment.mentions, ...(unknown as typeof comment.mentions)].sort((a, b) => a.start - b.start);
  return comment;
}

/** So many people write the same short thing. */
export const fans = (count: number, written: string, fields: object = {}) =>
  Array.from({ length: count }, (_, at) => withUnknown(`${written}${at}`, written, { author: `fan${at}`, ...fields }));
