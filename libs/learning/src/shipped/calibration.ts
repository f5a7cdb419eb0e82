import { EMOTIONS } from '#contracts/emotions';
import { indexOfLargest, mean } from '../metrics/statistics.js';
import { emotionFigures, type PresenceBenchmark, type Reader } from './benchmarks.js';

const CANDIDATES = Array.from({ length: 41 }, (_, step) => (10 + 2 * step) / 100);
/** A rare emotion's F1 jumps from cut to cut, so each cut is judged with this many neighbours on either side. */
const SMOOTHING = 3;
/** The F1 that one point of share beyond the limit costs. */
const PENALTY = 5;

/** For each emotion, the cut with the best mean F1 among those that keep its share near the truth in every benchmark. */
export function chooseCuts(benchmarks: PresenceBenchmark[], read: Reader, maxShareError: number): number[] {
  return EMOTIONS.map((emotion) => {
    const judges = benchmarks.filter(({ emotions }) => emotions.includes(emotion));
    const byCut = CANDIDATES.map((cut) => judges.map((benchmark) => emotionFigures(benchmark, emotion, read, cut)));
    const merits = byCut.map((figures, at) => {
      const nearby = byCut.slice(Math.max(0, at - SMOOTHING), at + SMOOTHING + 1).flat();
      const shareError = Math.max(...figures.map(({ share, trueShare }) => Math.abs(share - trueShare)));
      return mean(nearby.map(({ f1 }) => f1)) - PENALTY * Math.max(0, shareError - maxShareError);
    });
    return CANDIDATES[indexOfLargest(merits)]!;
  });
}
