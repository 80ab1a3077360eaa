import { describe, expect, test } from "vitest";
import { routeRecord } from "../../services/worker/route.ts";
import { CommentReader } from "../../shared/io/comments/comment-reader.ts";
import { htmlToText } from "../../shared/io/comments/html.ts";
import { toLines } from "../support/cli.ts";
import { commentsIn } from "../support/reading.ts";

const SECRET = "for your eyes only";
const [created, edited] = ["2024-03-01T10:00:00Z", "2024-03-01T11:00:00Z"];
const read = (format, ...payloads) => commentsIn(toLines(payloads), "file", { format });

const redditComment = (fields) => ({ id: "k1", body: "hi", subreddit: "MiraVale", ...fields });
const youtubeComment = (id, fields) => ({ kind: "youtube#comment", id, snippet: { textDisplay: "hi", ...fields } });
const youtubeThread = (isPublic, first, ...comments) => ({
  kind: "youtube#commentThread",
  snippet: { isPublic, topLevelComment: first },
  replies: { comments },
});
const discoursePost = (fields) => ({ post: { id: 7, post_type: 1, cooked: "<p>hi</p>", ...fields } });
const status = (fields) => ({ id: "9", visibility: "public", content: "<p>hi</p>", reblog: null, ...fields });

test("HTML becomes the writer's own words", () => {
  const html = `<aside class="quote"><blockquote><p>theirs</p></blockquote></aside>
<p>A &amp; <em>B</em><br>
C &lt;3</p><ul><li>one<li>two</ul><script>x</script>`;
  expect(htmlToText(html)).toBe("A & B\nC <3\n\none\n\ntwo");
});

describe("only mapped fields are forwarded", () => {
  const common = { text: "A & B", author: "ann", createdAt: created, updatedAt: edited };
  test.each([
    [
      "reddit",
      redditComment({
        body: "A &amp; B",
        author: "ann",
        link_title: "T",
        created_utc: 1709287200,
        edited: 1709290800,
        ups: 3,
      }),
      { id: "k1", about: "MiraVale", thread: "T" },
    ],
    [
      "youtube",
      youtubeComment("y", {
        textDisplay: "A &amp; <b>B</b>",
        authorChannelId: { value: "ann" },
        publishedAt: created,
        updatedAt: edited,
      }),
      { id: "y" },
    ],
    [
      "discourse",
      discoursePost({
        cooked: "<p>A &amp; B</p>",
        username: "ann",
        topic_title: "T",
        created_at: created,
        updated_at: edited,
        name: "Ann",
      }),
      { id: "7", thread: "T" },
    ],
    [
      "mastodon",
      status({
        content: "<p>A &amp; B</p>",
        account: { acct: "ann" },
        spoiler_text: "",
        created_at: created,
        edited_at: edited,
      }),
      { id: "9" },
    ],
  ])("from %s", async (format, payload, own) => {
    expect((await read(format, payload)).comments).toStrictEqual([{ ...common, ...own, source: format }]);
    expect((await read("comment", payload)).errors).toEqual([expect.stringContaining(`--format ${format}`)]);
  });
});

test("a Reddit thread gives its post, comments and replies", async () => {
  const listing = (...children) => ({ kind: "Listing", data: { children } });
  const post = { kind: "t3", data: { id: "k1", title: "T", selftext: "S", subreddit: "Jazz", author: "[deleted]" } };
  const replies = listing(
    { kind: "t1", data: redditComment({ id: "k2", edited: true }) },
    { kind: "more", data: { children: ["k3"] } },
  );
  const thread = [listing(post), listing({ kind: "t1", data: redditComment({ replies }) })];
  const { comments, skipped, errors } = await commentsIn(JSON.stringify(thread, null, 2), "a.json", {
    format: "reddit",
  });
  expect(comments.map(({ id }) => id)).toEqual(["t3_k1", "k1", "k2"]);
  expect(comments[0]).toStrictEqual({ id: "t3_k1", text: "T\n\nS", source: "reddit" });
  expect([skipped, errors]).toEqual([["other"], []]);
});

test("a Reddit account's export is read as a table", async () => {
  const csv = "id,date,ip,subreddit,body\nk1,2024-03-01 10:00:00 UTC,192.0.2.1,MiraVale,hi";
  const { comments } = await commentsIn(csv, "comments.csv", { format: "reddit", source: "mine" });
  expect(comments).toEqual([{ id: "k1", text: "hi", about: "MiraVale", createdAt: created, source: "mine" }]);
});

test("a page of YouTube threads gives every comment, and a bad one spoils no other", async () => {
  const page = { items: [youtubeThread(true, youtubeComment("a"), { id: "bad" }, youtubeComment("b"))] };
  const { comments, errors } = await read("youtube", page);
  expect([comments.map(({ id }) => id), errors.length]).toEqual([["a", "b"], 1]);
});

const route = (settings) => ({
  topic: "in",
  partition: 0,
  output: { name: "out", maxBytes: 1e6 },
  deadLetters: { name: "dead", maxBytes: 1e6 },
  annotator: { annotate: (comment) => comment },
  reader: new CommentReader(settings),
  now: 0,
});
const throughKafka = (settings, value, fields = {}) => [
  ...routeRecord(
    { key: null, value: value && Buffer.from(value), offset: "0", timestamp: "0", ...fields },
    route(settings),
  ),
];

const secretPost = (fields) => discoursePost({ cooked: SECRET, ...fields });

describe.each([
  ["reddit", redditComment({ body: SECRET, subreddit_type: "private" }), "private k1"],
  ["reddit", { kind: "t4", data: { id: "m", body: SECRET } }, "private"],
  ["reddit", { id: "m", to: "ann", body: SECRET }, "private"],
  ["reddit", redditComment({ body: "[removed]" }), "deleted k1"],
  ["reddit", { id: "p", title: SECRET, selftext: "[deleted]" }, "deleted t3_p"],
  ["youtube", youtubeThread(false, youtubeComment("y", { textDisplay: SECRET })), "private y"],
  ["youtube", youtubeComment("y", { textDisplay: SECRET, moderationStatus: "heldForReview" }), "private y"],
  ["discourse", secretPost({ post_type: 4 }), "private 7"],
  ["discourse", secretPost({ hidden: true, created_at: "never" }), "private 7"],
  ["discourse", secretPost({ topic_archetype: "private_message" }), "private 7"],
  ["discourse", { archetype: "private_message", post_stream: { posts: [secretPost().post] } }, "private 7"],
  ["discourse", secretPost({ deleted_at: edited }), "deleted 7"],
  ["discourse", secretPost({ user_deleted: true }), "deleted 7"],
  ["discourse", { topic: { title: SECRET } }, "other"],
  ["mastodon", status({ content: SECRET, visibility: "private" }), "private 9"],
  ["mastodon", status({ content: SECRET, visibility: "of a later release" }), "private 9"],
  [
    "mastodon",
    { event: "status.update", payload: JSON.stringify(status({ content: SECRET, visibility: "direct" })) },
    "private 9",
  ],
  ["mastodon", { event: "delete", payload: "9" }, "deleted 9"],
  ["mastodon", status({ content: "", reblog: status({ content: SECRET }) }), "other"],
])("a %s post that is not to be annotated (%#)", (format, payload, skipped) => {
  test("is skipped in a file", async () => {
    expect(await read(format, payload)).toEqual({ comments: [], errors: [], skipped: [skipped] });
  });

  test("is erased in Kafka", () => {
    const [, id] = skipped.split(" ");
    const erased = id ? [{ key: JSON.stringify([format, id]), value: null }] : [];
    expect(throughKafka({ format }, JSON.stringify(payload))).toMatchObject(erased);
  });

  test("stays out of dead letters and errors when it is cut short", async () => {
    const cut = JSON.stringify(payload).slice(0, -1);
    expect(throughKafka({ format }, cut)).toMatchObject([{ topic: { name: "dead" }, value: "" }]);
    const { errors } = await commentsIn(cut, "file", { format });
    expect(errors).toEqual([expect.not.stringContaining(SECRET)]);
  });
});

test("a platform's payload stays out of the dead letter of a worker that was given no format", () => {
  const [letter] = throughKafka({}, JSON.stringify(status({ content: SECRET, visibility: "direct" })));
  expect(letter).toMatchObject({ value: "", headers: { "error-code": "NEEDS_FORMAT" } });
});

test("Discourse's event header, and a null value under the post's id, erase it", () => {
  const erased = [{ key: '["discourse","7"]', value: null }];
  const headers = { "X-Discourse-Event": Buffer.from("post_destroyed") };
  expect(throughKafka({ format: "discourse" }, JSON.stringify(discoursePost()), { headers })).toMatchObject(erased);
  expect(throughKafka({ format: "discourse" }, null, { key: Buffer.from("7") })).toMatchObject(erased);
});

describe("a mapping", () => {
  const field = [
    "each=data.posts",
    "html=body[0].html",
    "id=n",
    "created_at=at",
    "likes=stats.up",
    "private=seen!=all|Guests",
    "deleted=gone",
  ];
  const post = (n, fields) => ({ n, body: [{ html: "<p>a</p>" }], seen: "guests", email: SECRET, ...fields });

  test("takes its fields from paths, and skips by its conditions", async () => {
    const posts = [
      post(1, { at: 1709287200, stats: { up: 2 } }),
      post(2, { seen: undefined }),
      post(3, { gone: 1 }),
      post(4, { body: [] }),
    ];
    expect(await commentsIn(toLines([{ data: { posts } }]), "file", { field, about: "Kip" })).toEqual({
      comments: [{ id: "1", text: "a", createdAt: created, likes: 2, about: "Kip" }],
      skipped: ["private 2", "deleted 3"],
      errors: ["line 1: text: nothing is at body[0].html"],
    });
  });

  test("names a table's columns, and misses none in silence", async () => {
    const settings = { field: ["text=What They Said", "private=Staff Only"] };
    const { comments, skipped } = await commentsIn("what they said,staff only\na,FALSE\nb,TRUE", "a.csv", settings);
    expect([comments, skipped]).toMatchObject([[{ text: "a" }], ["private"]]);
    await expect(commentsIn("what they said,staff\nb,TRUE", "a.csv", settings)).rejects.toThrow("Staff Only");
  });
});
