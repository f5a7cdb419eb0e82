-- Written only by the one job that watches. An incident holds counts and times, and nothing of any post.
CREATE TABLE IF NOT EXISTS incidents (
  id String,
  subject String COMMENT 'the id of a monitor, or the name of a source',
  from_ms Int64,
  to_ms Int64,
  ended Bool,
  value String COMMENT 'JSON',
  changed_at DateTime64(6, 'UTC') DEFAULT now64(6)
) ENGINE = ReplacingMergeTree ORDER BY id SETTINGS $durable;

-- What analysts did. Apart from the incidents, so that neither writer can undo the other's work.
CREATE TABLE IF NOT EXISTS incident_answers (
  incident String,
  type LowCardinality(String),
  level UInt32 COMMENT 'of the incident as the analyst saw it',
  at_ms Int64
) ENGINE = MergeTree ORDER BY incident SETTINGS $durable;

-- The latest attempt to bring a notice to a destination.
CREATE TABLE IF NOT EXISTS deliveries (
  destination String COMMENT 'a hash of the address',
  notice String,
  attempts UInt32,
  attempted_ms Int64,
  retry_ms Nullable(Int64),
  fault Nullable(String)
) ENGINE = ReplacingMergeTree(attempts) ORDER BY (destination, notice)
TTL toDateTime(intDiv(attempted_ms, 1000)) + INTERVAL 30 DAY
SETTINGS $durable;
