import { hash, timingSafeEqual } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { isIP } from "node:net";
import { NamedropError } from "../../shared/contracts/errors.ts";
import { readSecret } from "../../shared/io/secrets.ts";
import type { ServerSettings } from "./settings.ts";

const LEAST_TOKEN_LENGTH = 16;

const isLoopback = (host: string): boolean =>
  host === "localhost" || host === "::1" || (isIP(host) === 4 && host.startsWith("127."));
const digestOf = (text: string): Buffer => hash("sha256", text, "buffer");
const urlOf = (text: string): URL | undefined => (URL.canParse(text) ? new URL(text) : undefined);
const nameOf = (host: string): string => urlOf(`http://${host}`)?.hostname.replace(/^\[|\]$/g, "") ?? "";

/** Decides who may ask. */
export class Guard {
  private readonly token?: Buffer;
  private readonly names: Set<string>;

  constructor(settings: ServerSettings) {
    const token = readSecret(settings, "tokenFile") ?? settings.token;
    if (token === undefined && !isLoopback(settings.host)) {
      const message = `listening on ${settings.host} needs a token; set NAMEDROP_TOKEN or --token-file`;
      throw new NamedropError("BAD_SETTING", message);
    }
    if (token !== undefined && token.length < LEAST_TOKEN_LENGTH) {
      const message = `the token needs ${LEAST_TOKEN_LENGTH} characters or more; try: openssl rand -hex 16`;
      throw new NamedropError("BAD_SETTING", message);
    }
    this.token = token === undefined ? undefined : digestOf(token);
    this.names = new Set([settings.host, ...settings.allowedHost].map(nameOf).filter(Boolean));
  }

  /** Another site's page may point its own name at this address, or send its visitor's browser here. */
  checkSite({ host = "", origin }: IncomingHttpHeaders): void {
    const name = nameOf(host);
    if (!(isLoopback(name) || this.names.has(name) || (this.token && isIP(name)))) {
      throw new NamedropError("FORBIDDEN", "this host name is not allowed; add it with --allowed-host");
    }
    if (origin !== undefined && urlOf(origin)?.host !== host.toLowerCase()) {
      throw new NamedropError("FORBIDDEN", "requests from other sites are not allowed");
    }
  }

  /** A browser sends the token as the password of Basic authentication, for which it has its own prompt. */
  checkToken({ authorization = "" }: IncomingHttpHeaders): void {
    if (!this.token) return;
    const [, scheme = "", value = ""] = /^(basic|bearer) +(.*)$/i.exec(authorization) ?? [];
    const given = /basic/i.test(scheme)
      ? Buffer.from(value, "base64")
          .toString()
          .replace(/^[^:]*:/, "")
      : value;
    if (timingSafeEqual(digestOf(given), this.token)) return;
    throw new NamedropError("NO_TOKEN", "give the token as a bearer token, or as the password of any user name");
  }
}
