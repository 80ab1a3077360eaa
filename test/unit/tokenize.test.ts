import { describe, expect, test } from "vitest";
import { foldWords, Tokenizer } from "../../shared/core/text/tokenize.ts";

function read(text, describeToken) {
  const tokens = new Tokenizer().comment(text);
  return Array.from({ length: tokens.count }, (_, token) => describeToken(tokens, token));
}
const words = (text) => read(text, (tokens, token) => tokens.word(token)).join(" ");

describe("folding", () => {
  test.each([
    ["Mötley CRÜE", "motley crue"],
    ["MØ Straße Æon Łódź İzmir Þór", "mo strasse aeon lodz izmir thor"],
    ["ΟΔΟΣ οδός", "οδοσ οδοσ"],
    ["ﬁre Ｕ２", "fire u2"],
    ["don't don’t don`t", "dont dont dont"],
    ["Adele's ADELE’S rock 'n' roll", "adele s adele s rock n roll"],
    ["O'Sullivan", "osullivan"],
    ["a-b‐c–d—e/f_g", "a b c d e f g"],
    ["R&B and S ＆ G", "r and b and s and g"],
    ["Ke$ha A$AP $ign costs $5", "kesha asap sign costs 5"],
    ["P!nk P!NK wow!great so!Good", "pink pink wow great so good"],
    ["#LilyAllen @adele", "lilyallen adele"],
    ["我爱Adele的歌", "我 爱 adele 的 歌"],
    ["Beyonc&eacute; &amp; Jay&#x2D;Z &amp;amp; Jane&#39;s", "beyonce and jay z and jane s"],
    ["&nosuch; &", "and nosuch and"],
    ["🔥 !!! \ud83d \0", ""],
  ])("%j reads as %j", (text, folded) => {
    expect(words(text)).toBe(folded);
  });

  test("offsets point into the original text", () => {
    const text = "🔥İİ Ri\u200bhanna\ufeff, Beyonce\u0301’s &amp; caf&eacute;";
    const surfaces = read(text, (tokens, token) => text.slice(tokens.starts[token], tokens.ends[token]));
    expect(surfaces).toEqual(["İİ", "Ri\u200bhanna", "Beyonce\u0301", "’s", "&amp;", "caf&eacute;"]);
  });
});

test.each([
  ["One. Two! Three? Four", "0123"],
  ["one, two; three: four", "0000"],
  ["Dr. Dre feat. J. Cole", "00000"],
  ["wait... Dr... what", "012"],
  ["I am 5. Next", "0001"],
  ["one\r\ntwo<br>three <b>four</b>", "0122"],
])("the sentences of %j are %s", (text, sentences) => {
  expect(read(text, (tokens, token) => tokens.sentences[token]).join("")).toBe(sentences);
});

describe("markup", () => {
  test.each([
    ['a <A HREF="x" title="b > c">d</A><br/>e', "a d e"],
    ['<img src="x.png" alt="b"><video controls="yes">a</video><!-- c -->', "a"],
    ["<script>b</script>a<style>c</style>", "a"],
    ["a<blockquote>b<blockquote>c</blockquote>d</blockquote>e", "a e"],
    ["**a** _b_ [c](https://example.com/d_(e)) [f](/g)", "a b c f"],
    ["> a\r\n>> b\r\n   > c\r\nd", "d"],
    ["&gt; a\n\nb", "b"],
    ["&gt; a<br>b<br />&gt; c<br />d", "b d"],
    ["<p>&gt; a <i>b</i></p><p>c</p>", "c"],
    ["[b]a[/b] [URL=https://example.com/b]c[/URL] [color=red]d[/color] [list][*]e[/list]", "a c d e"],
    ["[img]a.png[/img][youtube]b[/youtube]c", "c"],
    ['a[quote="b"]c[QUOTE]d[/QUOTE]e[/quote]f', "a f"],
    ["[quote]a[img]b[/quote]c[/img]d", "d"],
    ["a https://example.com/b?c=d www.example.de example.org/e youtu.be/f g@example.com h", "a h"],
    ["a /r/b u/c d", "a d"],
  ])("leaves of %j only %j", (text, own) => {
    expect(words(text)).toBe(own);
  });

  test.each([
    ["[quote=a]b c", "b c"],
    ["a[/quote]b", "a b"],
    ["<blockquote>a<blockquote>b</blockquote>c", "a c"],
  ])("an unmatched quote tag hides only itself: %j", (text, own) => {
    expect(words(text)).toBe(own);
  });

  test.each([
    "I <3 Adele > all",
    "[FRESH] Adele - Hello [Official Video]",
    ">.< Adele",
    ">_> Adele",
    ">:( Adele",
    ">!Adele wins!<",
    "Blur > Oasis, 1 < 2",
    "<<Adele>> <Hello>",
    "&lt;b&gt;Adele&lt;/b&gt;",
    "AC/DC and/or Blur/Oasis w/ Dr.Dre",
    "[Hello](live)",
  ])("%j is all the writer's own", (text) => {
    expect(words(text)).toBe(foldWords(text).join(" "));
  });

  test("a name has no markup", () => {
    expect(foldWords("> [b] example.com")).toEqual(["b", "example", "com"]);
  });
});
