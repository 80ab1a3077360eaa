export interface Point {
  time: number;
  value: number;
  weight: number;
}

/**
 * The slope of the weighted least-squares line, and the second derivative of the parabola. They take two and three
 * points, at different times.
 */
export function trendOf(points: Point[]): { velocity: number | null; acceleration: number | null } {
  const project = (of: (point: Point) => number, on: (point: Point) => number): number => {
    let [along, length] = [0, 0];
    for (const point of points) {
      along += point.weight * of(point) * on(point);
      length += point.weight * on(point) ** 2;
    }
    return along / length;
  };
  // The line and the curve are made orthogonal, so each coefficient is one projection.
  const [one, value] = [(): number => 1, (point: Point): number => point.value];
  const centre = project(({ time }) => time, one);
  const line = ({ time }: Point): number => time - centre;
  const square = (point: Point): number => line(point) ** 2;
  const [lift, tilt] = [project(square, one), project(square, line)];
  const curve = (point: Point): number => square(point) - lift - tilt * line(point);
  return {
    velocity: points.length < 2 ? null : project(value, line),
    acceleration: points.length < 3 ? null : 2 * project(value, curve),
  };
}
