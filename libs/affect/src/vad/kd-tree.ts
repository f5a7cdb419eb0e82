const LEAF_POINTS = 16;

interface Node {
  /** The node's points are rows `start` to `end` of the reordered coordinates. */
  start: number;
  end: number;
  split?: { axis: number; at: number; low: Node; high: Node };
}

/** Exact nearest neighbours by Euclidean distance. Of equally near points, the earlier one counts as nearer. */
export class KdTree {
  private readonly dimensions: number;
  /** Each row's place among the points as they were given. */
  private readonly order: Int32Array;
  private readonly coordinates: Float64Array;
  private readonly root: Node;
  /** The query's distance to the cell being searched, along each axis. */
  private readonly gaps: Float64Array;
  private readonly found: Int32Array;
  private readonly distances: Float64Array;

  constructor(points: readonly ArrayLike<number>[], k: number) {
    this.dimensions = points[0]?.length ?? 0;
    this.order = Int32Array.from(points.keys());
    this.root = this.build(points, 0, points.length);
    this.coordinates = new Float64Array(points.length * this.dimensions);
    this.order.forEach((point, row) => this.coordinates.set(points[point]!, row * this.dimensions));
    this.gaps = new Float64Array(this.dimensions);
    this.found = new Int32Array(Math.min(k, points.length));
    this.distances = new Float64Array(this.found.length);
  }

  /** The places of the k nearest points, nearest first. The next call overwrites the array. */
  nearest(query: ArrayLike<number>): Int32Array {
    this.distances.fill(Infinity);
    this.search(this.root, query, 0);
    return this.found;
  }

  private build(points: readonly ArrayLike<number>[], start: number, end: number): Node {
    if (end - start <= LEAF_POINTS) return { start, end, split: undefined };
    const members = this.order.subarray(start, end);
    const axis = this.widestAxis(points, members);
    members.sort((a, b) => points[a]![axis]! - points[b]![axis]!);
    const middle = (start + end) >> 1;
    const at = points[this.order[middle]!]![axis]!;
    return {
      start,
      end,
      split: { axis, at, low: this.build(points, start, middle), high: this.build(points, middle, end) },
    };
  }

  private widestAxis(points: readonly ArrayLike<number>[], members: Int32Array): number {
    const widths = Array.from({ length: this.dimensions }, (_, axis) => {
      let least = Infinity;
      let most = -Infinity;
      for (const member of members) {
        least = Math.min(least, points[member]![axis]!);
        most = Math.max(most, points[member]![axis]!);
      }
      return most - least;
    });
    return widths.indexOf(Math.max(...widths));
  }

  private search(node: Node, query: ArrayLike<number>, cellDistance: number): void {
    if (!node.split) return this.scan(node, query);
    const { axis, at, low, high } = node.split;
    const gap = query[axis]! - at;
    this.search(gap < 0 ? low : high, query, cellDistance);

    const earlierGap = this.gaps[axis]!;
    const farDistance = cellDistance - earlierGap * earlierGap + gap * gap;
    // The margin keeps rounding from hiding a point that ties with the farthest one found.
    if (farDistance * (1 - 1e-9) > this.distances[this.distances.length - 1]!) return;
    this.gaps[axis] = gap;
    this.search(gap < 0 ? high : low, query, farDistance);
    this.gaps[axis] = earlierGap;
  }

  private scan({ start, end }: Node, query: ArrayLike<number>): void {
    const { dimensions, coordinates, order, found, distances } = this;
    for (let row = start; row < end; row++) {
      let distance = 0;
      for (let axis = 0, offset = row * dimensions; axis < dimensions; axis++) {
        const gap = query[axis]! - coordinates[offset + axis]!;
        distance += gap * gap;
      }
      let rank = found.length;
      if (distance > distances[rank - 1]!) continue;
      const point = order[row]!;
      while (
        rank > 0 &&
        (distance < distances[rank - 1]! || (distance === distances[rank - 1] && point < found[rank - 1]!))
      ) {
        if (rank < found.length) {
          distances[rank] = distances[rank - 1]!;
          found[rank] = found[rank - 1]!;
        }
        rank--;
      }
      if (rank < found.length) {
        distances[rank] = distance;
        found[rank] = point;
      }
    }
  }
}
