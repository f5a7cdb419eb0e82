import { quoted, UnsettledError } from '../errors.js';

const SAMPLE_BYTES = 16_384;
/** What Excel saves in English. No detector tells the other old encodings from it where most of the text is English. */
const USUAL_LEGACY = 'Windows-1252';

interface Decoder {
  write(bytes: Buffer): string;
  end(): string | undefined;
}

async function decoderOf(encoding: string): Promise<Decoder> {
  const { encodingExists, getDecoder } = (await import('iconv-lite')).default;
  if (encodingExists(encoding)) return getDecoder(encoding);
  throw new UnsettledError(`--encoding ${quoted(encoding)} is unknown; give one such as windows-1250`, 'encoding');
}

/** Turns an input's bytes into text, in the encoding that the user named or that the library finds. */
export class TextReader {
  /** Set where the text is not Unicode and no encoding was named, so that the user can be told. */
  guess: string | null = null;

  constructor(private readonly encoding?: string) {}

  async *read(chunks: AsyncIterable<Buffer> | Buffer[]): AsyncIterableIterator<string> {
    let decoder = this.encoding ? await decoderOf(this.encoding) : undefined;
    for await (const chunk of chunks) {
      decoder ??= await this.decoderShownBy(chunk);
      yield decoder ? decoder.write(chunk) : chunk.toString('latin1');
    }
    const rest = decoder?.end();
    if (rest) yield rest;
  }

  /** Plain ASCII shows nothing, so the sample starts where it ends. */
  private async decoderShownBy(chunk: Buffer): Promise<Decoder | undefined> {
    const start = chunk.findIndex((byte) => byte === 0 || byte > 127) & ~3;
    if (start < 0) return undefined;
    const { analyse } = await import('chardet');
    const unicode = analyse(chunk.subarray(start, start + SAMPLE_BYTES)).find(({ name }) => name.startsWith('UTF-'));
    return decoderOf(unicode?.name ?? (this.guess = USUAL_LEGACY));
  }
}

export const guessNotice = (guess: string, remedy = 'give --encoding NAME'): string =>
  `The text is not Unicode, and was read as ${guess}. If letters are wrong, ${remedy}.`;
