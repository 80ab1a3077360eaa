import { NamedropError } from "../../contracts/errors.ts";
import { readTopicModel, type TopicModel } from "../../core/annotate/topics/model.ts";
import { describePath, readWhole } from "../files/files.ts";

export async function openTopicModel(path: string | undefined): Promise<TopicModel | undefined> {
  if (path === undefined) return undefined;
  const bytes = await readWhole(path);
  try {
    return readTopicModel(bytes);
  } catch (cause) {
    const { code = "BAD_FORMAT", message } =
      cause instanceof NamedropError ? cause : { message: "the file is damaged" };
    throw new NamedropError(code, `${describePath(path)}: ${message}`, { cause });
  }
}
