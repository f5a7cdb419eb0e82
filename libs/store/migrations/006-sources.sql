-- The latest word from each source. Times are epoch milliseconds.
CREATE TABLE IF NOT EXISTS source_reports (
  name String,
  state LowCardinality(String),
  detail String,
  last_event_ms Nullable(Int64),
  lag_ms Nullable(Int64),
  covered_until_ms Nullable(Int64),
  in_outage Bool,
  retired Bool,
  reported_ms Int64
) ENGINE = ReplacingMergeTree(reported_ms)
ORDER BY name
SETTINGS $durable;

-- Outages that have ended. One that lasts is read from source_reports, so that a dead process shows one too.
CREATE TABLE IF NOT EXISTS source_outages (
  source String,
  from_ms Int64,
  to_ms Int64,
  reason String
) ENGINE = ReplacingMergeTree(to_ms)
ORDER BY (source, from_ms)
SETTINGS $durable;
