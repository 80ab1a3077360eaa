import { NamedropError } from "../../../shared/contracts/errors.ts";

/** What one test found. A fault would stop a worker or lose data; a warning is a risk, or something that was not tested. */
export interface Finding {
  level: "ok" | "warning" | "fault";
  text: string;
  mend?: string;
}

export const ok = (text: string): Finding => ({ level: "ok", text });
export const warning = (text: string, mend: string): Finding => ({ level: "warning", text, mend });
export const fault = (text: string, mend: string): Finding => ({ level: "fault", text, mend });

/** Causes, as their messages show them, and what to do about each. */
export type Mends = [cause: RegExp, mend: string][];

/** Runs tests, and makes a fault of any error that stops them. */
export async function attempt(mends: Mends, tests: () => Promise<Finding[]>): Promise<Finding[]> {
  try {
    return await tests();
  } catch (error) {
    if (!(error instanceof NamedropError)) throw error;
    // An error of a setting, a file or a format says itself what to do.
    const mend = /^(KAFKA|REDIS)_/.test(error.code)
      ? mends.find(([cause]) => cause.test(error.message))?.[1]
      : undefined;
    return [{ level: "fault", text: `${error.message} [${error.code}]`, mend }];
  }
}

export const tlsMends = (server: "kafka" | "redis"): Mends => [
  [/self.signed|unable to (verify|get)/, `give the server's CA with --${server}-ca-file`],
  [/altnames/, "connect by a name that the server's certificate has"],
  [/certificate has expired/, "renew the server's certificate"],
  [/alert/, `give a client certificate that the server trusts, with --${server}-cert-file and --${server}-key-file`],
];
