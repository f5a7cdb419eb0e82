-- Every version of every post. A post keeps its first time, so its versions share a sorting key and the latest wins.
-- A new score is the same version once more: of equal versions, the one stored last wins.
-- A delete is a last version without content. There are no partitions: a batch is one part, stored whole or not at all.
CREATE TABLE IF NOT EXISTS posts (
  time DateTime64(3, 'UTC') CODEC(Delta, LZ4),
  key String,
  version UInt64,
  deleted Bool,
  import_id LowCardinality(String),
  stored_at DateTime('UTC') DEFAULT now() CODEC(Delta, LZ4),
  received_at DateTime64(3, 'UTC') CODEC(Delta, LZ4),
  source LowCardinality(String),
  kind LowCardinality(String),
  author String,
  lang LowCardinality(String),
  url String,
  title String,
  text String,
  parent_id String,
  root_id String,
  links Array(String),
  hashtags Array(String),
  followers Nullable(UInt64),
  fields Map(String, String),
  terms String COMMENT 'the words, folded for search',
  facets String COMMENT 'the fields, folded for search',
  status Enum8('' = 0, 'scored', 'empty', 'unsupported-language'),
  model_emotion Enum8('' = 0, 'anger', 'disgust', 'fear', 'joy', 'sadness', 'surprise', 'neutral'),
  emotions Tuple(anger Float32, disgust Float32, fear Float32, joy Float32, sadness Float32, surprise Float32, neutral Float32),
  intensity Tuple(anger Float32, disgust Float32, fear Float32, joy Float32, sadness Float32, surprise Float32),
  vad Tuple(valence Float32, arousal Float32, dominance Float32),
  news String COMMENT 'the news score, as JSON',
  story_link UInt64,
  story_words Array(UInt32),
  story_body Array(UInt32),
  truncated Bool,
  model LowCardinality(String),
  rescored Bool COMMENT 'the score was given later, to a post that was already stored',
  INDEX by_author author TYPE bloom_filter(0.01)
) ENGINE = ReplacingMergeTree(version) ORDER BY (time, key)
SETTINGS $durable, index_granularity = 2048, max_bytes_to_merge_at_max_space_in_pool = 2000000000;

-- Where to look for a key in `posts`. Written first, so it may name a time at which nothing is stored.
CREATE TABLE IF NOT EXISTS post_times (
  key String,
  time DateTime64(3, 'UTC'),
  noted_at DateTime('UTC') DEFAULT now()
) ENGINE = ReplacingMergeTree ORDER BY (key, time) SETTINGS $durable, index_granularity = 256, min_compress_block_size = 8192;

CREATE TABLE IF NOT EXISTS accounts (
  source LowCardinality(String),
  author String,
  state LowCardinality(String),
  changed_at DateTime64(3, 'UTC')
) ENGINE = ReplacingMergeTree(changed_at) ORDER BY (source, author) SETTINGS $durable;

-- Apart from the posts, so that a replay, an edit or a new score leaves a correction standing.
CREATE TABLE IF NOT EXISTS corrections (
  id String,
  key String,
  time DateTime64(3, 'UTC'),
  label Enum8('' = 0, 'anger', 'disgust', 'fear', 'joy', 'sadness', 'surprise', 'neutral'),
  made_at DateTime64(6, 'UTC') DEFAULT now64(6)
) ENGINE = ReplacingMergeTree ORDER BY (id, key) SETTINGS $durable;

-- Each post once and corrected, without the deleted and those of suspended accounts.
CREATE VIEW IF NOT EXISTS current_posts AS
WITH (
  SELECT (groupArray(key), groupArray(latest))
  FROM (SELECT key, toInt8(argMax(label, made_at)) AS latest FROM corrections GROUP BY key)
) AS corrected
SELECT
  * EXCEPT deleted,
  CAST(
    transform(key, assumeNotNull(corrected).1, assumeNotNull(corrected).2, toInt8(model_emotion)) * (status = 'scored'),
    'Enum8('''' = 0, ''anger'', ''disgust'', ''fear'', ''joy'', ''sadness'', ''surprise'', ''neutral'')'
  ) AS emotion
FROM posts FINAL
WHERE NOT deleted AND (source, author) NOT IN (SELECT source, author FROM accounts FINAL WHERE state != 'active');
