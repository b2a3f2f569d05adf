# Fixed, so that the bot finds its volume again when the folder is renamed.
name: make24

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # Rotates, unlike the default.

x-bot: &bot
  <<: *service
  build: .
  env_file: .env
  init: true
  volumes:
    - data:/data
  depends_on:
    postgres:
      condition: service_healthy
      required: false
  healthcheck:
    test:
      - CMD
      - python
      - -c
      - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8024/healthz")
    interval: 30s
    timeout: 10s
    start_period: 2m

services:
  bot:
    <<: *bot
    environment:
      HEALTH_PORT: "8024"

  # The rest runs only with COMPOSE_PROFILES=sharded, and `bot` is then shard 0. See .env.example.
  shard-1:
    <<: *bot
    profiles: [sharded]
    environment:
      HEALTH_PORT: "8024"
      SHARD_IDS: "1"

  postgres:
    <<: *service
    profiles: [sharded]
    image: postgres:15
    environment:
      POSTGRES_USER: make24
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that sets up a new volume listens only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, make24]
      interval: 5s
      start_period: 1m

volumes:
  data:
  postgres:
