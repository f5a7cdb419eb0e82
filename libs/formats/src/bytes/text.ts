import { isAscii } from 'node:buffer';

const SAMPLE_BYTES = 8192;

interface Decoder {
  write(bytes: Buffer): string;
  end(): string | undefined;
}

let libraries: Promise<[typeof import('chardet'), typeof import('iconv-lite')]> | undefined;

async function decoderFor(sample: Buffer): Promise<Decoder> {
  const [{ analyse }, { default: iconv }] = await (libraries ??= Promise.all([
    import('chardet'),
    import('iconv-lite'),
  ]));
  const unicode = analyse(sample).find(({ name }) => name.startsWith('UTF-'));
  return iconv.getDecoder((unicode?.name ?? 'windows-1252') as 'utf-8');
}

/** ASCII is the same in UTF-8 and Windows-1252, so the sample is taken where the bytes first hold more. */
export async function* decodeText(chunks: AsyncIterable<Buffer> | Buffer[]): AsyncIterableIterator<string> {
  let decoder: Decoder | undefined;
  for await (const chunk of chunks) {
    for (let start = 0; !decoder && start < chunk.length; start += SAMPLE_BYTES / 2) {
      const part = chunk.subarray(start, start + SAMPLE_BYTES / 2);
      if (!isAscii(part) || part.includes(0)) decoder = await decoderFor(chunk.subarray(start, start + SAMPLE_BYTES));
    }
    yield decoder ? decoder.write(chunk) : chunk.toString('latin1');
  }
  const rest = decoder?.end();
  if (rest) yield rest;
}
