/** Every error that namedrop reports, with what it means. */
export const ERROR_CODES = {
  BAD_JSON: "The text is not valid JSON.",
  BAD_COMMENT: "The record is not a comment.",
  BAD_ROW: "A row of a CSV or TSV file does not fit its table.",
  NEEDS_FORMAT: "The record is a platform's payload, and `--format` was not given.",
  BAD_DELETION: "A deletion's key may belong to a comment whose identity it does not show.",
  BAD_ENTITY: "A catalog line is not an entity.",
  BAD_RESTRICTION: "A restriction does not parse.",
  BAD_DOMAIN: "A domain folder is missing or invalid.",
  BAD_MODEL: "A model file is invalid, or was trained on other features.",
  BAD_LABELS: "Labelled comments are invalid, or too few to learn from.",
  BAD_FORMAT: "Stored data is damaged, or was written by a newer release.",
  BAD_SETTING: "A flag or variable has an invalid value.",
  BAD_FILE: "A file cannot be read or written.",
  NO_CATALOG: "Redis holds no catalog, or none of that name.",
  NO_RESTRICTION: "Redis holds no restriction of that name.",
  BAD_CORRECTION: "A correction names no one entity, or would change nothing.",
  NO_CORRECTION: "Redis holds no correction of that number.",
  BAD_LINEUP: "A change names no live model, or leaves shares that do not add up.",
  BAD_VERDICT: "A verdict is invalid, or its comment has been edited or erased.",
  NO_PREVIOUS: "There is no earlier catalog or model to roll back to.",
  NOT_EMPTY: "The namespace or topic to be written is in use.",
  KAFKA_FAILED: "Kafka cannot be reached, or a request to it failed.",
  KAFKA_REFUSED: "Kafka refused the login, or a request that the user may not make.",
  REDIS_FAILED: "Redis cannot be reached, or refused a command.",
  BAD_QUERY: "A parameter of a chart or another request is unknown or invalid.",
  NOT_FOUND: "There is no such path or interest, or the entity is unknown.",
  NOT_READY: "The counts have not been made or read yet.",
  NO_STORE: "The request needs Redis, which the demo runs without.",
  NO_TOKEN: "The dashboard needs its token.",
  FORBIDDEN: "The request names a host that the dashboard does not allow, or comes from another site.",
  TOO_LARGE: "The input is past a stated limit.",
  INTERNAL: "A fault in namedrop itself.",
} as const;

export type ErrorCode = keyof typeof ERROR_CODES;

export class NamedropError extends Error {
  override readonly name = "NamedropError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
