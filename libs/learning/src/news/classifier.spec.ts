import { logistic } from '#affect/news/news-model';
import { Random } from '../training/random.js';
import { fitClassifier } from './classifier.js';
import { publisherOf, withoutRepeats } from './corpora.js';
import { outOfFold } from './folds.js';
import { fitRegressions, logOddsOf } from './logistic.js';

it('fits the odds that the data has', () => {
  const samples = [
    [0, false, 3],
    [0, true, 1],
    [1, false, 1],
    [1, true, 4],
  ].map(([value, nonFactual, weight]) => ({
    features: [value, 7],
    nonFactual,
    weight,
  }));
  const [model] = fitRegressions(samples, [[1e-9, 1e-9]]);
  expect(logistic(logOddsOf(model, [0, 7]))).toBeCloseTo(0.25, 3);
  expect(logistic(logOddsOf(model, [1, 9]))).toBeCloseTo(0.8, 3);
});

it('never tests a row on a model that saw its publisher', () => {
  const rows = Array.from({ length: 90 }, (_, at) => ({ nonFactual: at % 2 === 0, group: `site${at % 13}` }));
  const saw = (apart) =>
    outOfFold(rows, { folds: 5, apart }, (training) => (row) => training.some(({ group }) => group === row.group));
  expect(saw(true)).not.toContain(true);
  expect(saw(false)).toContain(true);
});

it('stays unsure of features that are noise, and grows sure of one that tells', () => {
  const furthestFromEven = (signal) => {
    const random = new Random(3);
    const articles = Array.from({ length: 300 }, (_, at) => {
      const noise = Array.from({ length: 15 }, () => random.next());
      return {
        corpus: '',
        nonFactual: at % 3 === 0,
        features: { headline: [...noise, random.next() + signal * Number(at % 3 === 0)] },
      };
    });
    const model = fitClassifier(articles, 'headline');
    return (
      articles.reduce((sum, { features }) => sum + Math.abs(logistic(logOddsOf(model, features.headline)) - 0.5), 0) /
      300
    );
  };
  expect(furthestFromEven(0)).toBeLessThan(0.08);
  expect(furthestFromEven(1)).toBeGreaterThan(0.35);
});

it('drops repeats, and every copy of an article that has both labels', () => {
  const rows = [
    ['A', 'one', true],
    ['a!', 'two', true],
    ['B', 'three', true],
    ['C', 'Three', false],
    ['D', '', false],
    ['E', '', true],
  ];
  const kept = withoutRepeats(rows.map(([title, text, nonFactual]) => ({ title, text, nonFactual })));
  expect(kept.map(({ title }) => title)).toEqual(['A', 'D', 'E']);
});

it.each([
  ['http://author.news.example/a', 'news.example'],
  ['www.paper.co.uk/a', 'paper.co.uk'],
  ['https://web.archive.org/web/2017/http://www.news.example/a', 'news.example'],
  ['', undefined],
])('finds the publisher of "%s"', (address, publisher) => expect(publisherOf(address)).toBe(publisher));
