// What the parameters of charts and feeds mean. It is plain data, so that a command starts without their schemas.

export const RANKINGS = ["people", "mentions", "sentiment", "rising", "combined"] as const;

/** A parameter without a `value` is a switch. */
export const PARAMETERS = {
  type: { value: "type", help: "only entities of this type" },
  by: { value: "ranking", help: `what ranks the rows: ${RANKINGS.join(", ")}` },
  limit: { value: "n", help: "the most to give" },
  from: { value: "time", help: "the first day, or the first instant, in ISO 8601" },
  to: { value: "time", help: "the last day, which is included, or the instant at which the period ends" },
  days: { value: "n", help: "in place of from: so many days, up to to or the end of today" },
  tz: { value: "zone", help: "the time zone of days, such as Europe/Paris" },
  source: { value: "name", help: "only the comments of this source" },
  topic: { value: "id", help: "only the comments on this topic" },
  rollup: { value: "", help: "count each mention for its entity's owner" },
  where: { value: "expression", help: "a restriction that the entities must meet, such as country = GB" },
  breakdown: { value: "field", help: "topic adds each row's counts by topic" },
  interest: { value: "name", help: "a saved interest, which the other parameters change" },
  entity: { value: "entity", help: "only the comments that mention this entity, by id or name" },
  sentiment: { value: "kind", help: "only the comments with such a mention: positive, negative or neutral" },
} as const;

export type Parameter = keyof typeof PARAMETERS;

export const SCOPE = ["from", "to", "days", "tz", "source", "topic", "rollup"] as const;
