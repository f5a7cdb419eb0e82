import { UserError } from '#platform/user-error';
import { explanationOf, Viewer } from './viewer.js';

function connect() {
  const socket = { bufferedAmount: 0, frames: [], send: (frame) => socket.frames.push(frame) };
  return { socket, viewer: new Viewer(socket) };
}

it('sends the snapshot before the frames that came while it was read', () => {
  const { socket, viewer } = connect();
  const deliver = viewer.awaitSnapshot();
  viewer.send('update');
  deliver('snapshot');
  expect(socket.frames).toEqual(['snapshot', 'update']);
});

it('drops the snapshot of a subscription that was replaced', () => {
  const { socket, viewer } = connect();
  const [first, second] = [viewer.awaitSnapshot(), viewer.awaitSnapshot()];
  second('new');
  first('old');
  expect(socket.frames).toEqual(['new']);
});

it('queues nothing for a browser that does not read, and asks for a snapshot once it has caught up', () => {
  const { socket, viewer } = connect();
  socket.bufferedAmount = 2_000_000;
  viewer.send('missed');
  expect(viewer.needsSnapshot).toBe(false);

  socket.bufferedAmount = 0;
  viewer.send('useless without what was missed');
  expect(socket.frames).toEqual([]);
  expect(viewer.needsSnapshot).toBe(true);
});

it("tells a browser of its own mistakes, but not the store's words", () => {
  expect(explanationOf(new UserError('there is no monitor'))).toBe('there is no monitor');
  expect(explanationOf(new Error('connect ECONNREFUSED store.internal'))).not.toContain('store.internal');
});
