import { scoredPost } from '../../../test/support/invented-posts.js';
import { DELETED_VERSION } from './post-rows.js';
import { keyOf, planWrite } from './write-plan.js';

const TIME = '2026-03-01T10:00:00.000Z';
const EDITED_AT = '2026-03-01T11:00:00.000Z';

const rescore = { type: 'post', rescore: true, post: scoredPost('1', TIME, { model: 'new@1' }) };
const edit = { type: 'post', post: scoredPost('1', TIME, { text: 'edited', editedAt: EDITED_AT }) };
const deletion = { type: 'delete', source: 'shop', id: '1', receivedAt: EDITED_AT };
const key = keyOf(rescore);
const storedAt = (version) => new Map([[key, { key, time: TIME, version, import_id: 'week-9' }]]);

describe('a new score for a stored post', () => {
  it('takes the place of the version that was read, and is no sighting of an imported post', () => {
    expect(planWrite([rescore], storedAt(0))).toMatchObject({
      rows: [{ time: TIME, version: 0, import_id: 'week-9', model: 'new@1', rescored: true }],
      times: [],
      sightings: [],
    });
  });

  it.each([
    ['edited', storedAt(Date.parse(EDITED_AT))],
    ['deleted', storedAt(DELETED_VERSION)],
    ['taken back with its import', new Map()],
  ])('is dropped when the post has since been %s', (_, stored) => {
    expect(planWrite([rescore], stored)).toEqual({ rows: [], times: [], sightings: [] });
  });

  it.each([
    ['an edit', edit],
    ['a delete', deletion],
  ])('loses to %s in its batch, whichever comes first', (_, change) => {
    const alone = planWrite([change], storedAt(0));
    expect(planWrite([change, rescore], storedAt(0))).toEqual(alone);
    expect(planWrite([rescore, change], storedAt(0))).toEqual(alone);
  });
});
