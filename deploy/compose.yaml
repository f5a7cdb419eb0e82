# One machine, one container for each role. From the repository's root:
#   export MOODWIRE_ANALYST_TOKENS=$(openssl rand -hex 24) MOODWIRE_CLICKHOUSE_PASSWORD=$(openssl rand -hex 24)
#   docker compose -f deploy/compose.yaml up --build --scale scorer=2
name: moodwire

x-environment: &environment
  MOODWIRE_KAFKA: kafka:19092
  MOODWIRE_CLICKHOUSE: http://clickhouse:8123
  MOODWIRE_CLICKHOUSE_USER: moodwire
  MOODWIRE_CLICKHOUSE_PASSWORD: &password ${MOODWIRE_CLICKHOUSE_PASSWORD:?choose a password for the store}
  MOODWIRE_ANALYST_TOKENS: ${MOODWIRE_ANALYST_TOKENS:?make one with openssl rand -hex 24}
  MOODWIRE_VIEWER_TOKENS: ${MOODWIRE_VIEWER_TOKENS:-}
  MOODWIRE_PRODUCER_TOKENS: ${MOODWIRE_PRODUCER_TOKENS:-}
  MOODWIRE_ALLOWED_HOSTS: ingest,scorer,triage,writer,api,${MOODWIRE_ALLOWED_HOSTS:-}

x-service: &service
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment: *environment
  restart: unless-stopped
  stop_grace_period: 30s
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  depends_on:
    kafka: { condition: service_healthy }
    clickhouse: { condition: service_healthy }

services:
  ingest:
    <<: *service
    command: [serve, --role, ingest]
    environment:
      <<: *environment
      MOODWIRE_SOURCE: ${MOODWIRE_SOURCE:-}

  scorer:
    <<: *service
    command: [serve, --role, scorer]

  triage:
    <<: *service
    command: [serve, --role, triage]

  writer:
    <<: *service
    command: [serve, --role, writer]

  api:
    <<: *service
    command: [serve, --role, api]
    ports: ['127.0.0.1:4100:4100']

  kafka:
    image: apache/kafka:4.3.2
    restart: unless-stopped
    # For your own producers. The listener asks for no password, so it stays on loopback.
    ports: ['127.0.0.1:9092:9092']
    volumes: ['kafka:/var/lib/kafka/data']
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_LISTENERS: INSIDE://:19092,HOST://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:19092,HOST://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      # A lone broker has no replica to recover from after a power cut, so it syncs before it acknowledges.
      KAFKA_LOG_FLUSH_INTERVAL_MESSAGES: 1
    healthcheck:
      test: [CMD, bash, -c, 'echo > /dev/tcp/127.0.0.1/19092']
      interval: 5s
      retries: 24

  clickhouse:
    image: clickhouse/clickhouse-server:26.7
    restart: unless-stopped
    ports: ['127.0.0.1:8123:8123']
    volumes: ['clickhouse:/var/lib/clickhouse']
    ulimits: { nofile: 262144 }
    environment:
      CLICKHOUSE_DB: moodwire
      CLICKHOUSE_USER: moodwire
      CLICKHOUSE_PASSWORD: *password
    healthcheck:
      test: [CMD, wget, --quiet, --spider, 'http://clickhouse:8123/ping']
      interval: 5s
      retries: 24

volumes:
  kafka:
  clickhouse:
