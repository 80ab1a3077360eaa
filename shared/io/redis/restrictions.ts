import { NamedropError } from "../../contracts/errors.ts";
import type { Restriction } from "../../core/restrict/scope.ts";
import { readSetup, type Setup, withNamed } from "./setup.ts";
import type { Store } from "./store.ts";

export const listRestrictions = async (store: Store): Promise<Restriction[]> => (await readSetup(store)).restrictions;

export function putRestriction(setup: Setup, restriction: Restriction): void {
  setup.restrictions = withNamed(setup.restrictions, restriction);
}

export function removeRestriction({ restrictions }: Setup, name: string): void {
  const at = restrictions.findIndex((restriction) => restriction.name === name);
  if (at < 0) {
    throw new NamedropError("NO_RESTRICTION", `there is no restriction named ${name}; see namedrop restriction list`);
  }
  restrictions.splice(at, 1);
}
