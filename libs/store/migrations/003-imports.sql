-- Who else delivered a post that an import brought first: another import, or '' for any other way in.
CREATE TABLE IF NOT EXISTS sightings (
  key String,
  import_id LowCardinality(String)
) ENGINE = ReplacingMergeTree ORDER BY (key, import_id) SETTINGS $durable;

CREATE TABLE IF NOT EXISTS undone_imports (
  import_id String
) ENGINE = ReplacingMergeTree ORDER BY import_id SETTINGS $durable;

CREATE TABLE IF NOT EXISTS import_log (
  id String,
  signature String COMMENT 'the file and its options, to continue an interrupted import',
  started_at DateTime64(3, 'UTC'),
  stage UInt8 COMMENT '0 unfinished, 1 finished, 2 undone: it only moves forward',
  summary String COMMENT 'JSON'
) ENGINE = ReplacingMergeTree(stage) ORDER BY id SETTINGS $durable;
