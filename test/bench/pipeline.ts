import { output } from "../support/cli.ts";
import { secondsOf } from "./figures.ts";

/** Wall time of the `annotate` command: for one comment, and for a file beyond that. */
export async function timeAnnotate(catalog: string, comments: string): Promise<{ startUp: number; seconds: number }> {
  const startUp = await secondsOf(() => output(["annotate", "--catalog", catalog], '{"text":"Hello"}'));
  const whole = await secondsOf(() => output(["annotate", "--catalog", catalog, comments]));
  return { startUp, seconds: whole - startUp };
}
