import * as fc from "fast-check";
import { expect, test } from "vitest";
import { addSeat, inForce, pin, removeSeat, setFloor, setShare } from "../../shared/core/compete/lineup.ts";
import { joinMoments, NO_MOMENTS, withValue } from "../../shared/core/compete/moments.ts";
import { trendOf } from "../../shared/core/compete/trend.ts";

const seed = { seed: 1 };
const whole = (min, max) => fc.integer({ min, max });
const sum = (values) => values.reduce((a, b) => a + b, 0);

test("any changes that are not refused leave shares that make 100 and keep the floor", async () => {
  const edits = [
    (lineup, name, share) => addSeat(lineup, { name, share }),
    setShare,
    removeSeat,
    pin,
    (lineup) => pin(lineup, null),
    (lineup, _, share) => setFloor(lineup, 1 + (share >> 2)),
  ];
  const step = fc.tuple(fc.constantFrom(...edits), fc.constantFrom("a", "b", "c", "d"), whole(0, 100));
  const holds = (steps) => {
    let lineup = { models: [{ name: "a", share: 100 }], floor: 5, pinned: null };
    for (const [edit, name, share] of steps) {
      const next = structuredClone(lineup);
      try {
        edit(next, name, share);
        lineup = next;
      } catch (error) {
        expect(error.code).toBe("BAD_LINEUP");
      }
      for (const shares of [lineup.models, inForce(lineup)].map((models) => models.map(({ share }) => share))) {
        expect(sum(shares)).toBe(100);
        expect(shares.filter((each) => !Number.isInteger(each) || (each !== 0 && each < lineup.floor))).toEqual([]);
      }
    }
  };
  await fc.assert(fc.property(fc.array(step, { minLength: 20, maxLength: 40 }), holds), seed);
});

test("Welford's method agrees with two passes, however the values are split and however large they are", async () => {
  const pairs = fc.array(fc.tuple(whole(1e9, 1e9 + 100), whole(1, 50)), { minLength: 1 });
  const holds = (all, cut) => {
    const [a, b] = [all.slice(0, cut), all.slice(cut)].map((part) =>
      part.reduce((moments, [value, weight]) => withValue(moments, value, weight), NO_MOMENTS),
    );
    const weight = sum(all.map(([, each]) => each));
    const mean = sum(all.map(([value, each]) => value * each)) / weight;
    const joined = joinMoments(a, b);
    expect(joined.mean).toBeCloseTo(mean, 3);
    expect(joined.squares / weight).toBeCloseTo(
      sum(all.map(([value, each]) => each * (value - mean) ** 2)) / weight,
      3,
    );
  };
  await fc.assert(fc.property(pairs, whole(0, 10), holds), seed);
});

test("a line gives its slope, and a parabola its acceleration, whatever the days and weights", async () => {
  const days = fc.uniqueArray(fc.tuple(whole(-30, 0), whole(1, 100)), { minLength: 3, selector: ([day]) => day });
  const holds = (chosen, slope, bend) => {
    const trend = (curve) => trendOf(chosen.map(([time, weight]) => ({ time, weight, value: curve(time) })));
    expect(trend((time) => 3 + slope * time)).toEqual({
      velocity: expect.closeTo(slope),
      acceleration: expect.closeTo(0),
    });
    expect(trend((time) => slope * time + (bend * time ** 2) / 2).acceleration).toBeCloseTo(bend);
  };
  await fc.assert(fc.property(days, whole(-5, 5), whole(-5, 5), holds), seed);
});
