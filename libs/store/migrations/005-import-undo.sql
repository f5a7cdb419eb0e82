-- Who else delivered a post that an import brought first: another import, or '' for any other way in.
CREATE TABLE IF NOT EXISTS sightings (
  key String,
  import_id LowCardinality(String)
) ENGINE = ReplacingMergeTree ORDER BY (key, import_id) SETTINGS $durable;

CREATE TABLE IF NOT EXISTS undone_imports (
  import_id String
) ENGINE = ReplacingMergeTree ORDER BY import_id SETTINGS $durable;
