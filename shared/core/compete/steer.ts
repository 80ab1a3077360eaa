import { type Lead, leadOf, type Sample } from "./evidence.ts";
import type { Seat } from "./lineup.ts";

/** A lead in F1 up to this is no reason to move. */
const MARGIN = 0.0025;
/** In standard errors: the lead at which a model starts to lose its share, and at which only the floor is left. */
const DOUBTED = 2.75;
const BEATEN = 3.75;
const SHORT_HALF_LIFE_DAYS = 0.75;
const STEP = 5;
/** With fewer shared verdicts, the standard error is itself a guess. */
const LEAST_VERDICTS = 30;

export interface Move {
  shares: number[];
  cause: string;
}

/** The lead over the weighted days, or over the last day or two if that is surer. The last days must not be against it. */
function surestLead(
  samples: Sample[],
  winner: string,
  loser: string,
  now: number,
): (Lead & { sureness: number }) | undefined {
  const [weighted, latest] = [undefined, SHORT_HALF_LIFE_DAYS].map((days) => leadOf(samples, winner, loser, now, days));
  if (!weighted || !latest || latest.gap <= 0 || weighted.judged < LEAST_VERDICTS) return undefined;
  const [a, b] = [weighted, latest].map((lead) => ({ ...lead, sureness: (lead.gap - MARGIN) / lead.error }));
  return b.sureness > a.sureness ? b : a;
}

/**
 * The shares that the evidence calls for, if they differ. A model's share is capped by how surely another beats it, and
 * the rest goes to that one. Nothing moves back as a lead fades: only a lead the other way does that.
 */
export function steer(
  models: (Seat & { version: string })[],
  floor: number,
  samples: Sample[],
  now: number,
): Move | undefined {
  const competing = models.filter(({ share }) => share > 0);
  const wins = competing
    .flatMap((winner) => competing.map((loser) => ({ winner, loser })))
    .flatMap(({ winner, loser }) => {
      const lead = winner === loser ? undefined : surestLead(samples, winner.version, loser.version, now);
      return lead && lead.sureness > DOUBTED ? { winner, loser, ...lead } : [];
    })
    .sort((a, b) => b.sureness - a.sureness);
  const shares = models.map(({ share }) => share);
  const causes: string[] = [];
  for (const { winner, loser, gap, error, sureness } of wins) {
    if (wins.some((win) => win.loser === winner)) continue;
    const cap = Math.max(floor, STEP * Math.ceil(((100 / STEP) * (BEATEN - sureness)) / (BEATEN - DOUBTED)));
    const excess = shares[models.indexOf(loser)] - cap;
    if (excess <= 0) continue;
    shares[models.indexOf(loser)] -= excess;
    shares[models.indexOf(winner)] += excess;
    causes.push(`${winner.name} leads ${loser.name} by ${(100 * gap).toFixed(1)} ± ${(100 * error).toFixed(1)} in F1`);
  }
  return causes.length > 0 ? { shares, cause: causes.join("; ") } : undefined;
}
