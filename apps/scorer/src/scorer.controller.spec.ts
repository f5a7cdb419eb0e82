import { ScorerController } from './scorer.controller.js';

it('passes batches on in their order, even when a later one is scored first', async () => {
  const finish = [];
  const engine = {
    score: (posts) => new Promise((resolve) => finish.push(() => resolve(posts.map(() => ({ status: 'scored' }))))),
  };
  const sent = [];
  const controller = new ScorerController(engine, { send: async (_topic, events) => void sent.push(...events) });

  const batches = [
    controller.score([{ type: 'post', post: { id: '1', text: 'first' } }]),
    controller.score([
      { type: 'delete', id: '1' },
      { type: 'post', post: { id: '2', text: 'second' } },
    ]),
  ];
  finish[1]();
  await new Promise(setImmediate);
  finish[0]();
  await Promise.all(batches);

  expect(sent).toEqual([
    { type: 'post', post: { id: '1', text: 'first', status: 'scored' } },
    { type: 'delete', id: '1' },
    { type: 'post', post: { id: '2', text: 'second', status: 'scored' } },
  ]);
});
