import { Injectable } from '@nestjs/common';
import { MEASURES } from '#contracts/alert-terms';
import { AlertingRepository } from '#store/alerting.repository';
import { FiguresRepository } from '#store/figures.repository';
import type { Selection } from '#store/selection';
import { SourcesRepository } from '#store/sources.repository';
import { COLUMNS, type Span, Tally } from './detector/tally.js';
import type { CountAuthors } from './detector/watch.js';

function tallyOf<Part extends { start: number }>(
  edges: number[],
  parts: Part[],
  countsOf: (part: Part) => number[],
): Tally {
  const tally = new Tally(edges);
  const counts = new Float64Array(edges.length * COLUMNS);
  for (const part of parts) {
    const at = tally.rowAt(part.start) * COLUMNS;
    countsOf(part).forEach((count, column) => (counts[at + column]! += count));
  }
  for (let row = 0; row < edges.length - 1; row++) tally.fill(row, counts.subarray(row * COLUMNS));
  return tally;
}

/** The store's figures, in the forms that the detector takes. */
@Injectable()
export class CountsService {
  constructor(
    private readonly figures: FiguresRepository,
    private readonly alerting: AlertingRepository,
    private readonly sources: SourcesRepository,
  ) {}

  async tallies(edges: number[], selections: Selection[]): Promise<Tally[]> {
    return (await this.figures.sumsBetween(edges, selections)).map((intervals) =>
      tallyOf(edges, intervals, (sums) => [
        ...MEASURES.map((measure) => sums[measure]),
        sums.posts - sums.empty - sums.unsupported_language,
      ]),
    );
  }

  authorsOf(selection: Selection, options: { imports: boolean }): CountAuthors {
    return async (edges) =>
      tallyOf(edges, await this.alerting.authorsBetween(edges, selection, options), ({ emotion, authors }) => [
        ...MEASURES.map((measure) => (measure === 'posts' || measure === emotion ? authors : 0)),
        emotion ? authors : 0,
      ]);
  }

  /** The sources' outages. One that lasts has no end. */
  async gaps({ from, to }: Span): Promise<Span[]> {
    const outages = await this.sources.outages(from, to);
    return outages.map((outage) => ({
      from: Date.parse(outage.from),
      to: outage.to ? Date.parse(outage.to) : Infinity,
    }));
  }
}
