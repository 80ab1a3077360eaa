import { z } from "zod";
import { named, period, scope, whole } from "./charts.ts";
import { MAX_NAME_LENGTH } from "./entity.ts";

export const MAX_VARIANTS = 20;

const { from, to, days, tz, source } = scope;

export const discoverQuery = z.strictObject({
  type: z.string().optional().describe("only names that are likely of this type"),
  limit: whole(1, 1000).default(25).describe("the most names to give"),
  from,
  to,
  days,
  tz,
  source,
});

const example = z.object({
  id: z.string(),
  source: z.string().nullable(),
  time: z.string(),
  before: z.string(),
  surface: z.string(),
  after: z.string(),
});

const owner = z.object({
  entity: z.string().nullable().describe("null if the catalog lacks the owner too"),
  name: z.string(),
  people: z.int().describe("those whose comments point to it"),
});

const unknownName = z.object({
  name: z.string(),
  variants: z.array(z.string()).describe("its spellings, the most used first"),
  people: z.int().describe("authors, leaving out copies of a pasted text"),
  mentions: z.int(),
  type: z.string(),
  owner: owner.nullable(),
  aliasOf: named.nullable().describe("the entity that it may be another name for"),
  examples: z.array(example).describe("the newest, each by another person"),
});

export const discoverReply = z.object({
  ...period,
  total: z.int().describe("how many names there are before the limit"),
  types: z.array(z.string()).describe("the types that a name may be given"),
  names: z.array(unknownName),
});

const name = z.string().trim().min(1).max(MAX_NAME_LENGTH);
const names = z.array(name).max(MAX_VARIANTS);
const catalog = z.string().optional().describe("which catalog, if the type or the entity does not tell");

export const acceptBody = z.strictObject({
  name,
  type: z.string(),
  owner: z.string().optional().describe("an id or a name"),
  aliases: names.default([]),
  catalog,
});
export const aliasBody = z.strictObject({ entity: name.describe("an id or a name"), names: names.min(1), catalog });
export const rejectBody = z.strictObject({ names: names.min(1) });
export const undoBody = z.strictObject({ number: z.int() });

const decision = z.object({
  number: z.int().describe("of the correction"),
  madeAt: z.string(),
  description: z.string(),
  idle: z.string().nullable().describe("why it has no effect"),
});
export const decisionsReply = z.object({ decisions: z.array(decision).describe("newest first") });

export type DiscoverQuery = z.output<typeof discoverQuery>;
export type Example = z.output<typeof example>;
export type Owner = z.output<typeof owner>;
export type UnknownName = z.output<typeof unknownName>;
export type Discovered = z.output<typeof discoverReply>;
export type Decisions = z.output<typeof decisionsReply>;
