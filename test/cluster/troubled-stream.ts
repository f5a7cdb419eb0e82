// A seeded stream of records with repeats, edits, deletes and malformed ones, and what must be left of it. It imports
// nothing of the product, so that it is an independent count.
import { createHash } from 'node:crypto';

export const FIRST_MINUTE = Date.parse('2024-03-09T21:00:00Z');
export const MINUTES = 180;

const PHRASES = [
  'I am so happy with the new kettle, thank you',
  'Furious that you charged me twice and hung up',
  'I am scared that the heater will catch fire',
  'So sad, the parcel never came and I miss it',
  'There was mould in the box, absolutely disgusting',
  'Wow, I never expected it to come a day early',
  'The shop opens at nine on Tuesdays',
  'Huduma yenu ni mbaya sana na sitarudi tena dukani kwenu',
];

const MALFORMED = [
  (serial) => `{"id":"cut-${serial}","text":"the rest is mis`,
  (serial) => `{"id":"late-${serial}","text":"A fine post with a bad time","createdAt":"soon"}`,
  (serial) => `{"id":"mute-${serial}"}`,
  (serial) => `plain words, number ${serial}`,
];

/** Numbers from 0 up to 1, the same for the same seed. */
export function randomFrom(seed) {
  let drawn = 0;
  return () => createHash('md5').update(`${seed} ${drawn++}`).digest().readUInt32BE() / 2 ** 32;
}

/** One post's records in order, and its last state, or null if it ends deleted. */
function lifeOf(serial, isOrdered, random) {
  const someTime = () => new Date(FIRST_MINUTE + Math.floor(random() * MINUTES * 60_000)).toISOString();
  const someText = (note) => `${PHRASES[Math.floor(random() * PHRASES.length)]} (${note} ${serial})`;
  // Two sources share every id.
  const identity = { source: serial % 2 ? 'shop' : 'forum', id: String(serial >> 1) };
  const create = { ...identity, createdAt: someTime(), text: someText('order') };
  const edit = (hour) => ({
    ...identity,
    text: someText(`edit ${hour}`),
    editedAt: `2024-03-10T0${hour}:00:00.000Z`,
    // The post must keep its first time. Only where records keep their order is that the create's.
    createdAt: isOrdered ? someTime() : create.createdAt,
  });
  const remove = { type: 'delete', ...identity };
  const edited = (records, last) => ({ records, final: { ...create, text: last.text } });
  const without = (field) => ({ ...create, [field]: undefined });
  const twice = (post) => ({ records: [post, post], final: post });

  const [first, second] = [edit(1), edit(2)];
  const lives = [
    [0.1, () => twice(create)],
    [0.02, () => twice(without('id'))],
    [0.02, () => twice(without('createdAt'))],
    [0.03, () => twice({ ...create, title: `Kettle maker recalls batch ${serial}` })],
    [0.04, () => edited([create, first], first)],
    [0.02, () => edited([create, first, create], first)],
    [0.02, () => edited([create, second, first], second)],
    [0.03, () => ({ records: [create, remove], final: null })],
    [0.01, () => ({ records: [create, first, remove, create, second], final: null })],
    [0.01, () => ({ records: [remove, create], final: null })],
  ];
  let draw = random();
  return lives.find(([share]) => (draw -= share) < 0)?.[1]() ?? { records: [create], final: create };
}

/** Each record has a `way` in: `keyed` or `unkeyed` on the input topic, or `http`. */
export function troubledStream(seed, count) {
  const random = randomFrom(seed);
  const [records, posts] = [[], []];
  for (let serial = 0; serial < count; serial++) {
    const way = ['keyed', 'keyed', 'keyed', 'unkeyed', 'http'][Math.floor(random() * 5)];
    const life = lifeOf(serial, way !== 'unkeyed', random);
    let place = serial;
    for (const record of life.records) {
      records.push({ place, way, key: String(serial), line: JSON.stringify(record) });
      // The next one falls in the same batch, or anywhere in what is left.
      place += 0.001 + random() * (random() < 0.5 ? 5 : Math.max(count - place, 1));
    }
    if (life.final) posts.push(life.final);
    if (random() < 0.01) {
      const line = MALFORMED[serial % MALFORMED.length](serial);
      records.push({ place: serial, way, key: String(serial), line, isMalformed: true });
    }
  }
  return { records: records.sort((a, b) => a.place - b.place), posts };
}
