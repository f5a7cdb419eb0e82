-- What each post adds to the figures. `rollups` holds the sums of the same columns.
CREATE VIEW IF NOT EXISTS post_figures AS
SELECT
  time, terms, facets, emotion, source, author, lang, kind, fields,
  toUInt64(1) AS posts,
  toUInt64(status = 'empty') AS empty,
  toUInt64(status = 'unsupported-language') AS unsupported_language,
  toUInt64(emotion = 'anger') AS anger,
  toUInt64(emotion = 'disgust') AS disgust,
  toUInt64(emotion = 'fear') AS fear,
  toUInt64(emotion = 'joy') AS joy,
  toUInt64(emotion = 'sadness') AS sadness,
  toUInt64(emotion = 'surprise') AS surprise,
  toUInt64(emotion = 'neutral') AS neutral,
  toFloat64(intensity.anger) AS anger_sum,
  toFloat64(intensity.disgust) AS disgust_sum,
  toFloat64(intensity.fear) AS fear_sum,
  toFloat64(intensity.joy) AS joy_sum,
  toFloat64(intensity.sadness) AS sadness_sum,
  toFloat64(intensity.surprise) AS surprise_sum,
  toFloat64(vad.valence) AS valence_sum,
  toFloat64(vad.arousal) AS arousal_sum,
  toFloat64(vad.dominance) AS dominance_sum
FROM current_posts;

-- A recount replaces a minute whole, an empty one too. `monitor` is an id, '@' and a revision, or '' for all posts.
CREATE TABLE IF NOT EXISTS rollups (
  monitor LowCardinality(String),
  minute DateTime('UTC'),
  version UInt64,
  posts UInt64,
  empty UInt64,
  unsupported_language UInt64,
  anger UInt64,
  disgust UInt64,
  fear UInt64,
  joy UInt64,
  sadness UInt64,
  surprise UInt64,
  neutral UInt64,
  anger_sum Float64,
  disgust_sum Float64,
  fear_sum Float64,
  joy_sum Float64,
  sadness_sum Float64,
  surprise_sum Float64,
  valence_sum Float64,
  arousal_sum Float64,
  dominance_sum Float64
) ENGINE = ReplacingMergeTree(version) ORDER BY (monitor, minute) SETTINGS $durable, index_granularity = 1024;

CREATE VIEW IF NOT EXISTS minute_figures AS SELECT * EXCEPT version FROM rollups FINAL WHERE posts > 0;

-- Minutes whose rollups are out of date. A write leaves one mark before it starts and one when it has ended.
CREATE TABLE IF NOT EXISTS marks (
  id UUID,
  ended Bool,
  cleared Bool,
  minutes Array(UInt32),
  marked_at DateTime64(3, 'UTC') DEFAULT now64(3)
) ENGINE = ReplacingMergeTree(cleared) ORDER BY (id, ended)
TTL toDateTime(marked_at) + INTERVAL 1 MINUTE DELETE WHERE cleared
SETTINGS $durable, merge_with_ttl_timeout = 120;
