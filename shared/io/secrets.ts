import { readFileSync } from "node:fs";
import { createSecureContext, type SecureContextOptions } from "node:tls";
import { NamedropError } from "../contracts/errors.ts";
import { flagOf, type SettingName, type Settings } from "../contracts/settings.ts";

type FileSetting = SettingName & `${string}File`;
type Files = Partial<Pick<Settings, FileSetting>>;

/** The text of the file that a setting names, without a byte order mark or the line ends after it. */
export function readSecret(settings: Files, name: FileSetting): string | undefined {
  const path = settings[name];
  if (path === undefined) return undefined;
  let secret: string;
  try {
    secret = readFileSync(path, "utf8").replace(/^\ufeff|[\r\n]+$/g, "");
  } catch (error) {
    // The path is left out, in case the secret itself was given in its place.
    throw new NamedropError(
      "BAD_FILE",
      `${flagOf(name)}: cannot read the file: ${(error as NodeJS.ErrnoException).code}`,
    );
  }
  if (secret === "") throw new NamedropError("BAD_FILE", `${flagOf(name)}: the file is empty`);
  return secret;
}

/** A server's CA and our certificate for it, if the settings name any. */
export function readCertificates(settings: Files, server: "kafka" | "redis"): SecureContextOptions | undefined {
  const names = [`${server}CaFile`, `${server}CertFile`, `${server}KeyFile`] as const;
  const [ca, cert, key] = names.map((name) => readSecret(settings, name));
  const [caFlag, certFlag, keyFlag] = names.map(flagOf);
  if (!ca && !cert && !key) return undefined;
  if (!cert !== !key) throw new NamedropError("BAD_SETTING", `give both ${certFlag} and ${keyFlag}`);
  // Node takes any text as a CA, and then trusts nobody.
  if (ca && !ca.includes("CERTIFICATE-----")) throw new NamedropError("BAD_FILE", `${caFlag}: expected PEM`);
  try {
    createSecureContext({ cert, key });
  } catch (error) {
    const expected = "expected a PEM certificate and its unencrypted key";
    throw new NamedropError("BAD_FILE", `${certFlag}, ${keyFlag}: ${expected}: ${(error as Error).message}`);
  }
  return { ca, cert, key };
}
