CREATE TABLE IF NOT EXISTS state (
  name String,
  value String COMMENT 'JSON'
) ENGINE = ReplacingMergeTree ORDER BY name SETTINGS $durable;
