# The whole stack behind HTTPS. It reads DOMAIN and two secrets from .env: see docs/deploying.md.

x-duel2048: &duel2048
  image: duel2048:local
  env_file: .env # any other DUEL2048_ setting
  environment:
    DATABASE_URL: postgres://duel2048:${POSTGRES_PASSWORD:?set it in .env}@postgres/duel2048
    REDIS_URL: redis://redis
    DUEL2048_SECRET_KEY: ${DUEL2048_SECRET_KEY:?set it in .env}
    DUEL2048_PUBLIC_URL: https://${DOMAIN:?set it in .env}
    DUEL2048_TRUSTED_PROXIES: 172.20.48.0/24,fd20:48d0:e120::/64
    DUEL2048_LOG_FORMAT: json
  networks: [front, back]
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  stop_grace_period: 30s
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }

services:
  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: duel2048
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    networks: [back]
    shm_size: 256mb
    restart: unless-stopped
    healthcheck:
      # Over TCP, which the image's first-run set-up does not answer.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=duel2048]
      interval: 5s
      start_period: 30s

  redis:
    image: redis:7
    command: [redis-server, --save, "", --appendonly, "no"] # nothing in it needs keeping
    networks: [back]
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  migrate:
    <<: *duel2048
    build: { context: .., dockerfile: deploy/Dockerfile }
    command: [migrate]
    restart: "no"
    healthcheck: { disable: true }
    depends_on:
      postgres: { condition: service_healthy }

  # Two, so that one serves while the other restarts. The image holds their health check.
  server-1: *duel2048
  server-2: *duel2048

  worker:
    <<: *duel2048
    command: [worker, --metrics-host, 0.0.0.0, --metrics-port, "8000"]

  proxy:
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN:?set it in .env}
    ports: ["80:80", "443:443"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    networks: [front]
    restart: unless-stopped
    healthcheck:
      test: [CMD, wget, -q, --spider, "http://127.0.0.1:2048/"]
      interval: 10s
    depends_on:
      server-1: { condition: service_healthy }
      server-2: { condition: service_healthy }

networks:
  front:
    # Or Docker relays IPv6 visitors from one IPv4 address of its own, and they all share a rate limit.
    enable_ipv6: true
    ipam:
      config: [{ subnet: 172.20.48.0/24 }, { subnet: "fd20:48d0:e120::/64" }]
  back:
    internal: true

volumes:
  certificates:
  postgres:
