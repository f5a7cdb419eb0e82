CREATE TABLE IF NOT EXISTS dead_letters (
  origin String,
  position String,
  stage LowCardinality(String),
  reason String,
  bytes String COMMENT 'base64',
  post_key String COMMENT 'the post that the record claimed to be, where it said',
  received_at DateTime64(3, 'UTC')
) ENGINE = ReplacingMergeTree ORDER BY (origin, position) SETTINGS $durable;
