import { isAscii } from 'node:buffer';
import { UserError } from '#platform/user-error';

const ENCODINGS = ['utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'cp1252'];

interface Decoder {
  write(bytes: Buffer): string;
  end(): string | undefined;
}

async function decoderFor(sample: Buffer): Promise<Decoder> {
  const [{ chardet }, { default: iconv }] = await Promise.all([import('jschardet'), import('iconv-lite')]);
  const { encoding, mimeType } = chardet.detect(sample, { includeEncodings: ENCODINGS, maxBytes: sample.length });
  if (!encoding && mimeType !== 'application/octet-stream') {
    throw new UserError(`it holds ${mimeType}, not text; save it as CSV, xlsx or JSON`);
  }
  return iconv.getDecoder((encoding?.replace('-SIG', '') ?? 'utf-8') as 'utf-8');
}

/** ASCII is the same in UTF-8 and Windows-1252, so the encoding is found from the first chunk that is more. */
export async function* decodeText(chunks: AsyncIterable<Buffer> | Buffer[]): AsyncIterableIterator<string> {
  let decoder: Decoder | undefined;
  for await (const chunk of chunks) {
    if (!decoder && (!isAscii(chunk) || chunk.includes(0))) decoder = await decoderFor(chunk);
    yield decoder ? decoder.write(chunk) : chunk.toString('latin1');
  }
  const rest = decoder?.end();
  if (rest) yield rest;
}
