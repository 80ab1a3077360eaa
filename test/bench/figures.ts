export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];
export const whole = (value: number): string => Math.round(value).toLocaleString("en");

/** Wall time. */
export async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}
