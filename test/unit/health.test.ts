import { expect, test } from "vitest";
import { Health } from "../../services/worker/health.ts";

/** A worker that owns partition 0, in which ten records wait. */
function running() {
  const health = new Health(60);
  health.joined([0]);
  const pass = (seconds, { heartbeats = true, offsets = true } = {}) => {
    for (let second = 0; second < seconds; second++) {
      if (heartbeats) health.heartbeat();
      if (offsets) health.measured([{ partition: 0, next: 0, end: 10 }]);
      health.tick();
    }
  };
  return { health, pass };
}

test("waiting for a catalog is not ready, and has no end", () => {
  const health = new Health(1);
  for (let second = 0; second < 100; second++) health.tick();
  expect(health.hindrance).toBe("waiting for a catalog");
});

test("a worker with nothing to do stays ready", () => {
  const { health, pass } = running();
  health.advanced(0, 10);
  pass(1000);
  expect(health.hindrance).toBeUndefined();
});

test("records that wait make it unready and then end it, though it heartbeats and rejoins", () => {
  const { health, pass } = running();
  pass(30);
  expect(health.hindrance).toContain("partition 0");
  expect([...health.lags()]).toEqual([[0, 10]]);
  health.joined([0, 1]);
  health.lastCause = "no leader";
  expect(() => pass(31)).toThrow(/partition 0 .* no leader/);
});

test("progress makes it ready again, however far behind", () => {
  const { health, pass } = running();
  pass(50);
  health.advanced(0, 1);
  pass(10);
  expect(health.hindrance).toBeUndefined();
});

test.each(["heartbeats", "offsets"])("it ends when %s stop", (what) => {
  const { health, pass } = running();
  health.advanced(0, 10);
  expect(() => pass(61, { [what]: false })).toThrow(what.slice(0, -1));
});
