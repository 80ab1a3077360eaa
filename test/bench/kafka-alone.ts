// The Kafka rows of `npm run bench`, without the rest.
import { readComment } from "../../shared/contracts/read-comment.ts";
import { readAllJsonLines } from "../../shared/io/files/jsonl.ts";
import { inputFiles } from "./inputs.ts";
import { benchKafka } from "./kafka.ts";

const { catalog, comments } = inputFiles();
console.log(await benchKafka(catalog, await readAllJsonLines(comments, readComment)));
