-- The analysts' work, such as monitors and notes. Only ever appended to: a record's latest event is its state.
CREATE TABLE IF NOT EXISTS record_events (
  kind LowCardinality(String),
  id String,
  changed_at DateTime64(6, 'UTC') DEFAULT now64(6),
  removed Bool,
  value String COMMENT 'JSON'
) ENGINE = MergeTree ORDER BY (kind, id, changed_at) SETTINGS $durable;

-- Small named values, such as a source's cursor.
CREATE TABLE IF NOT EXISTS state (
  name String,
  value String COMMENT 'JSON'
) ENGINE = ReplacingMergeTree ORDER BY name SETTINGS $durable;
