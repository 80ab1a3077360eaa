import type { ErrorCode } from "../shared/contracts/errors.ts";

/** What to do about each error, for the reference page. */
export const REMEDIES: Record<ErrorCode, string> = {
  BAD_JSON: "Send one JSON object, in UTF-8, in each record or line.",
  BAD_COMMENT: "Mend the field that the message names, and send the comment again.",
  BAD_ROW: "Mend the row that the message names.",
  NEEDS_FORMAT: "Give `--format`, then run `namedrop dead-letters resend`.",
  BAD_DELETION:
    "Find the comment by its `input-key` header in the output topic, and send a deletion under its key there.",
  BAD_ENTITY: "Mend the line and load the catalog again. The one in use stays meanwhile.",
  BAD_RESTRICTION: "Mend the expression where the message points.",
  BAD_DOMAIN: "Give `--domain` a bundled name or the right folder.",
  BAD_MODEL: "Train the model again with this release, or leave `--model` out.",
  BAD_LABELS: "Mend the line that the message names, or label more comments.",
  BAD_FORMAT: "Upgrade if the message says so; otherwise load or compile the data again.",
  BAD_SETTING: "Correct the flag or variable that the message names.",
  BAD_FILE: "Check the path, its permissions and the free space.",
  NO_CATALOG: "Run `namedrop catalog load FILE`, or correct `--namespace`.",
  NO_RESTRICTION: "See `namedrop restriction list`.",
  BAD_CORRECTION: "Find the entity's id and names with `namedrop catalog search`.",
  NO_CORRECTION: "See `namedrop correction list`.",
  BAD_LINEUP: "See `namedrop model list` for the names, the shares and the floor.",
  BAD_VERDICT: "Mend the field that the message names, and send the verdict again.",
  NO_PREVIOUS: "Load the earlier file again.",
  NOT_EMPTY: "Name another, or give the flag that the message names.",
  KAFKA_FAILED: "Run `namedrop check`. A worker that exits with it is safe to restart.",
  KAFKA_REFUSED:
    "Run `namedrop check`, and correct the login or grant the [right](operations.md#rights) that it names.",
  REDIS_FAILED: "Run `namedrop check`. Running workers go on with the catalog that they hold.",
  BAD_QUERY: "Correct the parameter that the message names.",
  NOT_FOUND: "Check the path, the interest's name or the entity's id.",
  NOT_READY: "Start the dashboard if it is not running, and ask again shortly.",
  NO_STORE: "Run `namedrop dashboard`, with Kafka and Redis.",
  NO_TOKEN: "Send the dashboard's token with the request.",
  FORBIDDEN: "Use a host name that the dashboard allows.",
  TOO_LARGE:
    "If a topic's limit is the cause, raise its `max.message.bytes`, restart the workers and run `namedrop dead-letters resend`. Otherwise send less.",
  INTERNAL: "Report it with the message. Once it is fixed, run `namedrop dead-letters resend`.",
};
