/** Takes the first item, and gives an iterator that still yields it. Ending that iterator ends the source. */
export async function peek<Item>(
  source: AsyncIterableIterator<Item>,
): Promise<[Item | undefined, AsyncIterableIterator<Item>]> {
  const first = await source.next();
  return first.done ? [undefined, source] : [first.value, prepend([first.value], source)];
}

export function prepend<Item>(held: Item[], rest: AsyncIterableIterator<Item>): AsyncIterableIterator<Item> {
  return {
    next: async () => (held.length > 0 ? { value: held.shift()! } : rest.next()),
    return: async () => (await rest.return?.()) ?? { done: true, value: undefined },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}
