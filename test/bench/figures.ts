export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];
export const whole = (value: number): string => Math.round(value).toLocaleString("en");

/** Wall time. */
export async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

export function processorSecondsOf(work: () => unknown): number {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

/** A row of the table of speeds. */
export interface Speed {
  name: string;
  comments: number;
  seconds: number;
  startUp: number;
  peakMegabytes: number;
  method: string;
}

export const rateOf = ({ comments, seconds }: Speed): number => comments / seconds;
