import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ensure, OPENSSL } from "../../scripts/servers/prerequisites.ts";

/** Makes a private CA, and certificates from it for a server on loopback and for the client `app`. */
export function makeCertificates(folder: string) {
  ensure(OPENSSL);
  const make = (name: string, ...more: string[]) => {
    const [cert, key, both] = ["crt", "key", "pem"].map((ending) => join(folder, `${name}.${ending}`));
    const kind = ["-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-days", "2"];
    execFileSync("openssl", ["req", ...kind, "-subj", `/CN=${name}`, "-out", cert, "-keyout", key, ...more], {
      stdio: "pipe",
    });
    writeFileSync(both, Buffer.concat([readFileSync(key), readFileSync(cert)]));
    return { cert, key, both };
  };
  const ca = make("ca");
  const signed = ["-CA", ca.cert, "-CAkey", ca.key, "-addext", "basicConstraints=CA:FALSE"];
  return {
    ca: ca.cert,
    server: make("server", ...signed, "-addext", "subjectAltName=IP:127.0.0.1"),
    client: make("app", ...signed),
  };
}
