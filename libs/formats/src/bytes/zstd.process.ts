// Unpacks zstd from standard input to standard output. Node 20 has no zstd, and no JavaScript or WebAssembly decoder
// holds the 2 GiB window of Reddit's dumps. chDB is installed anyway and does, but a server's own has the store open.
import { messageOf } from '#platform/user-error';

const BYTES = "RowBinary, 'byte UInt8'";

try {
  const { query } = await import('chdb');
  query(
    `INSERT INTO FUNCTION file(1, ${BYTES}) SELECT * FROM file(0, ${BYTES}, 'zstd')
     SETTINGS zstd_window_log_max = 31, max_threads = 1`,
  );
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}
