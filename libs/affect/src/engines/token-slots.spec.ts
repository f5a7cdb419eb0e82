import * as fc from 'fast-check';
import { TokenSlots } from './token-slots.js';

it('leads every token to its own row, also after the table has filled', async () => {
  const embedding = { shape: [50, 1], data: Float32Array.from({ length: 50 }, (_, id) => id) };
  const call = fc.array(fc.integer({ min: 1, max: 49 }), { maxLength: 9 });
  await fc.assert(
    fc.property(fc.array(call, { minLength: 5 }), fc.constantFrom(10, 25, 50), (calls, capacity) => {
      const tokenSlots = new TokenSlots(embedding, capacity);
      const table = new Float32Array(capacity);
      for (const ids of calls) {
        const slots = Int32Array.from(ids);
        const { firstSlot, embeddings } = tokenSlots.assign([slots]);
        table.set(embeddings, firstSlot);
        expect([...slots].map((slot) => table[slot])).toEqual(ids);
      }
    }),
  );
});
