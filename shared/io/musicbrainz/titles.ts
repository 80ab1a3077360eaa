const VERSION_WORDS =
  "live|(?:re)?mix(?:es)?|rmx|edit|version|remaster(?:ed)?|demo|acoustic|instrumental|a ?cappella|karaoke|mono|stereo|" +
  "take \\d+|(?:early|alternate|alternative) take|outtake|rehearsal|session|bonus(?: track)?|extended|explicit|unplugged";
const CREDIT = "(?:feat|ft|featuring)\\b";
const EDGE = `(?:${VERSION_WORDS})`;

/** A note that starts with a credit, starts or ends with a word for a version, or says where it was played. */
const VERSION = new RegExp(`^(?:${CREDIT}|${EDGE}(?:$|[,:;]| (?:at|in|on|from|\\d)))|\\b${EDGE}(?: \\d{4})?$`, "i");
const LAST_NOTE = /(?:\(([^()]*)\)|\[([^[\]]*)\]| [-–] ([^-–]*))$/;

/** A title without notes such as "(live)" or "- 2011 Remaster". Brackets that belong to the title stay. */
export function baseTitle(title: string): string {
  const note = LAST_NOTE.exec(title);
  if (!note || note.index === 0 || !VERSION.test(note[1] ?? note[2] ?? note[3])) return title;
  return baseTitle(title.slice(0, note.index).trimEnd());
}
