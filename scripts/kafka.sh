#!/usr/bin/env bash
# Runs one Apache Kafka broker on loopback, for tests and trials. Needs Java 25 and Maven.
#
#   scripts/kafka.sh DIR [PORT [CONTROLLER_PORT [PROPERTY=VALUE...]]]
#
# DIR holds its data. KAFKA_FORMAT_ARGS goes to the storage tool when DIR is new, as for `--add-scram`.
set -euo pipefail

data=${1:?usage: scripts/kafka.sh DIR [PORT [CONTROLLER_PORT [PROPERTY=VALUE...]]]}
port=${2:-9092}
controller=${3:-9093}
pom=$(dirname "$0")/kafka.pom.xml
jars=${XDG_CACHE_HOME:-$HOME/.cache}/moodwire/kafka-$(cksum <"$pom" | cut -d' ' -f1)

if [ ! -d "$jars" ]; then
  mvn --batch-mode --quiet --file "$pom" org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies \
    -DoutputDirectory="$jars.$$" >&2
  # Moved into place whole, so that a second run beside this one never sees half of it.
  if [ -d "$jars" ]; then rm -r "$jars.$$"; else mv "$jars.$$" "$jars"; fi
fi

mkdir -p "$data"
printf '%s\n' \
  process.roles=broker,controller \
  node.id=1 \
  "log.dirs=$data/logs" \
  "controller.quorum.voters=1@127.0.0.1:$controller" \
  controller.listener.names=CONTROLLER \
  "listeners=PLAINTEXT://127.0.0.1:$port,CONTROLLER://127.0.0.1:$controller" \
  listener.security.protocol.map=PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_SSL:SASL_SSL \
  offsets.topic.replication.factor=1 \
  offsets.topic.num.partitions=1 \
  transaction.state.log.replication.factor=1 \
  transaction.state.log.min.isr=1 \
  transaction.state.log.num.partitions=1 \
  group.initial.rebalance.delay.ms=0 \
  log.cleaner.dedupe.buffer.size=4194304 \
  "${@:4}" >"$data/server.properties"

# One compiler tier and the serial collector shorten the start-up, and leave the cores to the services.
java=(java -Xmx512m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData
  -Dorg.slf4j.simpleLogger.defaultLogLevel=warn -cp "$jars/*")

if [ ! -f "$data/logs/meta.properties" ]; then
  read -ra extra <<<"${KAFKA_FORMAT_ARGS:-}"
  "${java[@]}" kafka.tools.StorageTool format --cluster-id bW9vZHdpcmUtbG9vcGJhYw \
    --config "$data/server.properties" ${extra[@]+"${extra[@]}"} >&2
fi
exec "${java[@]}" kafka.Kafka "$data/server.properties"
