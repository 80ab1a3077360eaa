/** A name without the differences that typing makes: case, spacing, and the kinds of quote and dash. */
export function nameKey(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\p{Pd}/gu, "-")
    .replace(/(?<=[^\s-])[\s-]+(?=[^\s-])/g, "-");
}

/** An id such as `track:lily-allen/smile`. It keeps accents and punctuation, since they tell names apart. */
export function deriveId(type: string, path: string[]): string {
  return `${type}:${path.map((part) => nameKey(part).replace(/[%/~\s]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`)).join("/")}`;
}
