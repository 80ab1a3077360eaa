name: namedrop

x-namedrop: &namedrop
  build: .
  environment: &environment
    NAMEDROP_KAFKA_BROKERS: kafka:19092
    NAMEDROP_REDIS_URL: redis://redis:6379
    NAMEDROP_HEALTH_FILE: /tmp/healthy

services:
  kafka:
    image: apache/kafka:4.4.0
    restart: unless-stopped
    ports:
      - 127.0.0.1:9092:9092
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_LISTENERS: HOST://:9092,INTERNAL://:19092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: HOST://127.0.0.1:9092,INTERNAL://kafka:19092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: HOST:PLAINTEXT,INTERNAL:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INTERNAL
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
    volumes:
      - kafka:/var/lib/kafka/data
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-broker-api-versions.sh, --bootstrap-server, "kafka:19092"]
      interval: 10s
      timeout: 15s
      retries: 12

  redis:
    image: redis:8
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes", --maxmemory-policy, noeviction]
    ports:
      - 127.0.0.1:6379:6379
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s
      retries: 12

  # Loads the sample into an empty Redis, and leaves a catalog of your own in place.
  catalog:
    <<: *namedrop
    command: [catalog, load, --if-none, sample/catalog.jsonl]
    depends_on:
      redis:
        condition: service_healthy

  worker:
    <<: *namedrop
    command: [worker]
    restart: unless-stopped
    stop_grace_period: 1m
    depends_on:
      kafka:
        condition: service_healthy
      catalog:
        condition: service_completed_successfully
    healthcheck:
      test: [CMD-SHELL, "find /tmp/healthy -mmin -1 | grep -q ."]
      interval: 10s
      start_period: 1m

  # In a container it listens beyond loopback, so it needs a token. Unless NAMEDROP_TOKEN is set, it makes one:
  # docker compose exec dashboard cat /tmp/token
  dashboard:
    <<: *namedrop
    entrypoint: [sh, -c]
    command:
      - |
        test -s /tmp/token || node -p 'crypto.randomUUID()' > /tmp/token
        export NAMEDROP_TOKEN="$${NAMEDROP_TOKEN:-$$(cat /tmp/token)}"
        exec node dist/services/cli/main.js dashboard --host 0.0.0.0
    environment:
      <<: *environment
      NAMEDROP_TOKEN: ${NAMEDROP_TOKEN:-}
    restart: unless-stopped
    ports:
      - 127.0.0.1:8080:8080
    depends_on:
      kafka:
        condition: service_healthy
      redis:
        condition: service_healthy
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:8080/healthz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
      interval: 10s
      start_period: 1m

volumes:
  kafka:
  redis:
