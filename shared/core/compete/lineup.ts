import { NamedropError } from "../../contracts/errors.ts";

export const DEFAULT_FLOOR = 5;
const MAX_MODELS = 8;

export interface Seat {
  name: string;
  /** A whole percentage of the comments. A model with none is in shadow. */
  share: number;
}

/** The models that are live for one catalog. Their shares add up to 100. */
export interface Lineup<Model extends Seat = Seat> {
  models: Model[];
  /** The least share of a model that is not in shadow. */
  floor: number;
  /** This model takes every comment, whatever the shares are. */
  pinned: string | null;
}

const refuse = (message: string): NamedropError => new NamedropError("BAD_LINEUP", message);
const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

export const leaderOf = <Model extends Seat>(models: Model[]): Model =>
  models.reduce((a, b) => (b.share > a.share ? b : a));

/** The models, with the shares that they really take. */
export function inForce<Model extends Seat>({ models, pinned }: Lineup<Model>): Model[] {
  return pinned === null ? models : models.map((model) => ({ ...model, share: model.name === pinned ? 100 : 0 }));
}

export const describeShares = (lineup: Lineup): string =>
  inForce(lineup)
    .map(({ name, share }) => `${name} ${share > 0 ? `${share}%` : "in shadow"}`)
    .join(", ");

function seatOf<Model extends Seat>({ models }: Lineup<Model>, name: string): Model {
  const found = models.find((model) => model.name === name);
  if (found) return found;
  throw refuse(`there is no model named ${name}; the live ones are ${models.map((model) => model.name).join(", ")}`);
}

/** Gives each the floor, and the rest of the total in proportion to what it had above the floor. */
function spread(models: Seat[], total: number, floor: number): void {
  const spare = total - floor * models.length;
  if (spare < 0) throw refuse(`the shares would pass 100%, since each model that is not in shadow keeps ${floor}%`);
  if (models.length === 0 && total > 0) throw refuse("no other model has a share; see namedrop model share");
  if (models.length === 0) return;
  const above = models.map(({ share }) => Math.max(share - floor, 0));
  const leader = leaderOf(models);
  for (const [at, model] of models.entries()) {
    model.share = floor + Math.floor(sum(above) > 0 ? (spare * above[at]) / sum(above) : spare / models.length);
  }
  leader.share += total - sum(models.map(({ share }) => share));
}

export function setShare(lineup: Lineup, name: string, share: number): void {
  const seat = seatOf(lineup, name);
  if (share > 0 && share < lineup.floor)
    throw refuse(`a share is 0, for shadow, or at least ${lineup.floor}%, the floor`);
  const others = lineup.models.filter((model) => model !== seat && model.share > 0);
  spread(others, 100 - share, lineup.floor);
  seat.share = share;
}

export function setFloor(lineup: Lineup, floor: number): void {
  const competing = lineup.models.filter(({ share }) => share > 0);
  spread(competing, 100, floor);
  lineup.floor = floor;
}

export function pin(lineup: Lineup, name: string | null): void {
  lineup.pinned = name === null ? null : seatOf(lineup, name).name;
}

export function addSeat<Model extends Seat>(lineup: Lineup<Model>, model: Model): void {
  if (lineup.models.length === MAX_MODELS) throw refuse(`${MAX_MODELS} models can be live; remove one first`);
  if (lineup.models.some(({ name }) => name === model.name)) {
    throw refuse(`a live model is named ${model.name}; give another --name`);
  }
  lineup.models.push({ ...model, share: 0 });
  setShare(lineup, model.name, model.share);
}

export function removeSeat(lineup: Lineup, name: string): void {
  const seat = seatOf(lineup, name);
  if (lineup.models.length === 1) throw refuse(`${name} is the only model; see namedrop model load and model reset`);
  if (lineup.pinned === name) throw refuse(`${name} is pinned; see namedrop model unpin`);
  lineup.models = lineup.models.filter((model) => model !== seat);
  const [heir] = lineup.models.filter((model) => model.name === lineup.pinned || lineup.models.length === 1);
  if (heir && seat.share === 100) heir.share = 100;
  setFloor(lineup, lineup.floor);
}
