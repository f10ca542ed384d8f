# Two servers on Redis and PostgreSQL, behind nginx. `docker compose up`, then open http://localhost:8000.
# docs/hosting.md covers TLS, backups and upgrades. Further DICEHALL_ settings go in a file named .env.
name: dicehall

x-dicehall: &dicehall
  build: .
  # Every `up` builds, so that no server is left on an older release than the one that migrates.
  pull_policy: build
  env_file:
    - path: .env
      required: false
  environment:
    DICEHALL_STORE: redis://redis:6379
    DICEHALL_DATABASE: postgresql://dicehall@postgres:5432/dicehall
    PGPASSWORD: ${POSTGRES_PASSWORD:-dicehall}
    DICEHALL_PORT: "8000"
    DICEHALL_TRUSTED_PROXY: ${DICEHALL_TRUSTED_PROXY:-172.29.71.2}
    # A container cannot see the host's address. Set this to the one that other players use.
    DICEHALL_PUBLIC_URL: ${DICEHALL_PUBLIC_URL:-http://localhost:${PORT:-8000}}
    DICEHALL_LOG_FORMAT: json
    DICEHALL_STEER: "on"

x-server: &server
  <<: *dicehall
  restart: unless-stopped
  depends_on:
    migrate:
      condition: service_completed_successfully

services:
  # nginx looks the servers up once, and they trust it by its address, so all three addresses are fixed.
  proxy:
    image: nginx:1.28-alpine
    restart: unless-stopped
    ports:
      - ${PORT:-8000}:8000
    volumes:
      - ./deploy/nginx-main.conf:/etc/nginx/nginx.conf:ro
      - ./deploy/nginx.conf:/etc/nginx/conf.d/default.conf:ro
    ulimits:
      nofile: 65536
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8000/readyz"]
      interval: 5s
      timeout: 4s
    depends_on:
      one:
        condition: service_healthy
      two:
        condition: service_healthy
    networks:
      default:
        ipv4_address: 172.29.71.2

  one:
    <<: *server
    networks:
      default:
        ipv4_address: 172.29.71.11

  two:
    <<: *server
    networks:
      default:
        ipv4_address: 172.29.71.12

  # Moves any accounts that an earlier release kept in Redis. Once that is done, it changes nothing.
  migrate:
    <<: *dicehall
    command: [migrate]
    healthcheck:
      disable: true
    depends_on:
      redis:
        condition: service_healthy
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: dicehall
      POSTGRES_DB: dicehall
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-dicehall}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which stays closed while the first start is still making the database.
      test: [CMD, pg_isready, -q, -h, 127.0.0.1, -U, dicehall]
      interval: 2s
      timeout: 2s
      start_period: 60s

  redis:
    image: redis:7.2-alpine
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes", --maxmemory-policy, noeviction]
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 2s
      timeout: 2s
      start_period: 60s

volumes:
  postgres:
  redis:

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.71.0/24
          ip_range: 172.29.71.128/25
          gateway: 172.29.71.1
