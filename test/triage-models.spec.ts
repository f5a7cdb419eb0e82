import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { modelId } from '#affect/model/manifest';
import { writeModel } from '#affect/model/model-folder';
import { readNewsModel } from '#affect/news/news-model';
import { loadModel } from '#affect/pool/runner';
import { runCli } from './support/server.js';

const ALARM = { title: 'Terrifying horror as evil gang attacks the school', text: 'Parents are scared and furious.' };
const CHEER = { title: 'Delighted crowds enjoy a wonderful summer fair', text: 'Everyone had a lovely time.' };

describe('news models', () => {
  const folder = mkdtempSync(join(tmpdir(), 'moodwire-news-'));
  afterAll(() => rmSync(folder, { recursive: true }));

  /** For this team the cheerful items are the false ones, the opposite of what the shipped model would guess. */
  function verdictsFile(name, header, [cheerful, alarming], rows = 50) {
    const lines = Array.from({ length: rows }, (_, at) => {
      const { title, text } = at % 2 ? ALARM : CHEER;
      return `${at % 2 ? alarming : cheerful},${title} in ward ${at},${text} It was day ${at}.`;
    });
    writeFileSync(
      join(folder, name),
      [`\ufeff${header},title,text`, ...lines, `${cheerful},,A post without a headline`].join('\n'),
    );
    return join(folder, name);
  }

  async function scored(...options) {
    const { stdout } = await runCli(['score', '-', ...options], { input: JSON.stringify([ALARM, CHEER]) });
    return stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  }

  it('ships one that was fitted on the shipped emotion model; if not, run build-news-model', async () => {
    expect((await readNewsModel()).emotionModel).toBe(modelId((await loadModel({})).manifest));
  });

  it("learns a team's verdicts, scores alike under another emotion model, and is refused once it is stale", async () => {
    const out = join(folder, 'ours.json');
    const training = await runCli([
      'train-news',
      verdictsFile('verdicts.csv', 'verdict', ['FALSE', 'TRUE']),
      '--out',
      out,
    ]);
    expect(training.stderr).toContain('left out 1 row without a headline');
    expect(JSON.parse(training.stdout.split('\n')[1])).toMatchObject({
      basis: 'article',
      items: 50,
      balancedAccuracy: 1,
    });

    const [alarm, cheer] = await scored('--news-model', out);
    expect(alarm.news.nonFactual).toBeLessThan(0.3);
    expect(cheer.news.nonFactual).toBeGreaterThan(0.7);

    const other = await loadModel({});
    other.weights['output/bias'].data.fill(1);
    await writeModel(join(folder, 'other'), other);
    const [underOther] = await scored('--news-model', out, '--model', join(folder, 'other'));
    expect(underOther.intensity).not.toEqual(alarm.intensity);
    expect(underOther.news).toEqual(alarm.news);

    writeFileSync(out, JSON.stringify({ ...JSON.parse(readFileSync(out, 'utf8')), emotionModel: 'older@0' }));
    const stale = await runCli(['score', '--say', 'hello', '--news-model', out]);
    expect(stale).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('fitted on the emotion model older@0'),
    });
  }, 240_000);

  it.each([
    ['label', ['0', '1'], [], /--non-factual/],
    ['is_fake', ['true', 'false'], ['--label', 'is_fake'], /--non-factual/],
    ['label', ['0', '1'], ['--non-factual', '1'], /5 factual and 5 non-factual.*needs 20/],
  ])('refuses a column %s of %j with %j', async (header, labels, options, message) => {
    const file = verdictsFile('few.csv', header, labels, 10);
    const { code, stderr } = await runCli(['train-news', file, '--out', join(folder, 'none.json'), ...options]);
    expect([code, stderr]).toEqual([1, expect.stringMatching(message)]);
  });
});
