CREATE TABLE IF NOT EXISTS import_log (
  id String,
  signature String COMMENT 'the file and its options, to continue an interrupted import',
  started_at DateTime64(3, 'UTC'),
  stage UInt8 COMMENT '0 unfinished, 1 finished, 2 undone: it only moves forward',
  summary String COMMENT 'JSON'
) ENGINE = ReplacingMergeTree(stage) ORDER BY id SETTINGS $durable;
