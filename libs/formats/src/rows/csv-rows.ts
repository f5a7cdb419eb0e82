import { createRequire } from 'node:module';
import type PapaParse from 'papaparse';
import { findHeader, Header, type HeaderHints, ROWS_SEARCHED } from './header.js';
import { MAX_RECORD_CHARS, RECORD_TOO_LONG } from '../limits.js';
import { peek } from '../peek.js';
import { rejectedRow, type RowBatch, type RowSource } from './row.js';

// Required, not imported: Node would scan the whole package for its exports, which takes longer than loading it.
const Papa = createRequire(import.meta.url)('papaparse') as typeof PapaParse;

const DELIMITERS = [',', '\t', ';', '|'];
/** Stands in for the delimiter of a table with one column, whose commas are text. */
const NO_DELIMITER = '\u001f';
const SAMPLE_CHARS = 64_000;

interface Dialect {
  delimiter: string;
  newline: '\n' | '\r';
  headerLine: number;
  headerless: boolean;
}

function splitLine(line: string): { cells: string[]; delimiter: string } {
  const { data, errors, meta } = Papa.parse<string[]>(line, { delimitersToGuess: DELIMITERS, newline: '\n' });
  const single = errors.some(({ code }) => code === 'UndetectableDelimiter');
  return { cells: data[0] ?? [], delimiter: single ? NO_DELIMITER : meta.delimiter };
}

/** Finds the header and its delimiter. Unless the input is declared a table, plain lines give undefined. */
export function findDialect(head: string, hints: HeaderHints, declared: boolean): Dialect | undefined {
  const sample = head.slice(0, SAMPLE_CHARS);
  // LF also ends the rows of a CRLF file, whose CR is trimmed, so a file may mix the two.
  const newline = Papa.parse(sample, { preview: 1, delimiter: ',' }).meta.linebreak === '\r' ? '\r' : '\n';
  const lines = sample.split(newline, ROWS_SEARCHED);
  const rows = lines.map(splitLine);
  const {
    index,
    score,
    absent = false,
  } = findHeader(
    rows.map(({ cells }) => cells),
    hints,
  );
  const { cells, delimiter } = rows[index]!;
  const fromHeader = sample.split(newline).slice(index).join(newline);
  // People who type a space after each comma may leave it out before a quote.
  const quotesHug = fromHeader.includes(`${delimiter}"`) && !fromHeader.includes(`${delimiter} "`);
  const spaced = lines[index]!.includes(`${delimiter} `) && !quotesHug ? [`${delimiter} `] : [];
  const { data, meta } = Papa.parse<string[]>(fromHeader, {
    ...(spaced.length > 0 ? { delimitersToGuess: [...spaced, delimiter] } : { delimiter }),
    newline,
    preview: 4,
    skipEmptyLines: 'greedy',
  });
  if (!declared) {
    const isFirst = lines.slice(0, index).every((line) => !line.trim());
    const isTable =
      cells.length > 1
        ? score > 1 && data.slice(0, 3).every((row) => row.length === cells.length)
        : /^text$/i.test(cells[0]?.trim() ?? '');
    if (score < 3 && !(isFirst && isTable)) return undefined;
  }
  return { delimiter: meta.delimiter, newline, headerLine: index + 1, headerless: absent };
}

class CsvReader {
  header?: Header;
  private line = 1;
  private pending = '';
  private skippingLongLine = false;

  constructor(private readonly dialect: Dialect) {}

  read(text: string, last: boolean): RowBatch {
    const batch: RowBatch = { rows: [], rejected: [] };
    const { newline } = this.dialect;
    if (this.skippingLongLine) {
      if (!text.includes(newline)) return batch;
      text = text.slice(text.indexOf(newline));
      this.skippingLongLine = false;
    }
    text = this.pending + text + (last ? newline : '');
    const wholeLines = text.lastIndexOf(newline) + 1;
    const rest = this.readLines(batch, text.slice(0, wholeLines), last);
    this.pending = rest + text.slice(wholeLines);
    if (!rest && this.pending.length > MAX_RECORD_CHARS) {
      batch.rejected.push(rejectedRow({ line: this.line }, RECORD_TOO_LONG, this.pending));
      this.pending = '';
      this.skippingLongLine = true;
    }
    return batch;
  }

  /** Returns the start of a row whose quotes may yet close. */
  private readLines(batch: RowBatch, lines: string, last: boolean): string {
    const { newline, headerLine } = this.dialect;
    for (; this.line < headerLine && lines; this.line++) lines = lines.slice(lines.indexOf(newline) + 1);
    while (lines) {
      const { parsed, broken } = this.parse(batch, lines);
      lines = lines.slice(parsed);
      if (!lines || !(broken || last || lines.length + this.pending.length > MAX_RECORD_CHARS)) break;
      const end = lines.indexOf(newline);
      this.addUnquoted(batch, lines.slice(0, end));
      lines = lines.slice(end + 1);
    }
    return lines;
  }

  /** Adds rows up to the first whose quotes do not pair up. */
  private parse(batch: RowBatch, lines: string): { parsed: number; broken: boolean } {
    const { delimiter, newline } = this.dialect;
    let parsed = 0;
    let broken = false;
    const step = ({ data, errors, meta }: PapaParse.ParseStepResult<string[][]>): void => {
      if ((broken = errors.length > 0)) return parser.abort();
      this.add(batch, data[0]!);
      for (; parsed < meta.cursor; parsed = lines.indexOf(newline, parsed) + 1) this.line++;
    };
    const parser = new Papa.Parser({ delimiter, newline, step, fastMode: false });
    const { errors } = parser.parse(lines, 0, true) as PapaParse.ParseResult<string[]>;
    return { parsed, broken: broken || errors.length > 0 };
  }

  /** Tools that never quote leave a text's own quotes bare. Such a line stands alone, and swallows no other. */
  private addUnquoted(batch: RowBatch, line: string): void {
    const cells = line.split(this.dialect.delimiter);
    const fits = cells.length === (this.header?.names.length ?? cells.length);
    // Where the other cells are quoted, their quotes would end up in the id or the time.
    const neverQuotes = cells.filter((cell) => cell.startsWith('"')).length <= 1;
    if (fits && (neverQuotes || !this.header)) this.add(batch, cells);
    else
      batch.rejected.push(
        rejectedRow({ line: this.line }, 'a quote is not closed, or one inside a cell is not doubled', line),
      );
    this.line++;
  }

  private add(batch: RowBatch, cells: string[]): void {
    if (!this.header) {
      this.header = new Header(cells, this.dialect.headerless);
      if (!this.dialect.headerless) return;
    }
    this.header.add(batch, this.line, cells);
  }
}

export async function openCsv(texts: AsyncIterable<string>, dialect: Dialect): Promise<RowSource> {
  const reader = new CsvReader(dialect);
  async function* read(): AsyncIterableIterator<RowBatch> {
    for await (const text of texts) {
      const batch = reader.read(text, false);
      if (batch.rows.length + batch.rejected.length > 0) yield batch;
    }
    yield reader.read('', true);
  }
  const [first, batches] = await peek(read());
  return {
    format: dialect.delimiter === '\t' ? 'TSV' : 'CSV',
    header: reader.header?.namesInUse(first!) ?? [],
    batches,
  };
}
