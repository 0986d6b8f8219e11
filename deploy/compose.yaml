# ADDRESS=play.example.org docker compose -f deploy/compose.yaml up -d --build
name: tavolata

services:
  tavolata:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    ports:
      - "${PORT:-2222}:${PORT:-2222}"
      # With no address, Docker publishes on IPv4 and IPv6.
      - "${WEB_HOST:+${WEB_HOST}:}${WEB_PORT:-8222}:${WEB_PORT:-8222}"
    networks:
      default:
      proxy:
        aliases: [page]
    environment:
      # A container cannot see the address that friends use.
      TAVOLATA_PUBLIC_ADDRESS: "${ADDRESS:-localhost}"
      TAVOLATA_PORT: "${PORT:-2222}"
      TAVOLATA_WEB_PORT: "${WEB_PORT:-8222}"
      TAVOLATA_WEB_URL: "${DOMAIN:-}"
      TAVOLATA_TRUSTED_PROXY: "10.222.82.0/29"
    sysctls:
      # Inside the container alone, for PORT=22.
      net.ipv4.ip_unprivileged_port_start: 0
    volumes:
      - data:/data
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    ulimits:
      nofile: 65536
    logging:
      driver: local

  # Only with COMPOSE_PROFILES=https, and DOMAIN.
  caddy:
    image: caddy:2
    profiles: [https]
    restart: unless-stopped
    depends_on: [tavolata]
    ports:
      - "80:80"
      - "443:443"
    networks: [default, proxy]
    environment:
      DOMAIN: "${DOMAIN:-localhost}"
      PAGE: "page:${WEB_PORT:-8222}"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    read_only: true
    tmpfs:
      - /config
    cap_drop:
      - ALL
    cap_add:
      - NET_BIND_SERVICE
    security_opt:
      - no-new-privileges:true
    ulimits:
      nofile: 65536
    logging:
      driver: local

networks:
  # Between the two containers and nothing else, so that all of it can be trusted.
  proxy:
    internal: true
    ipam:
      config:
        - subnet: 10.222.82.0/29
  default:
    # Without it, Docker relays IPv6 players, and they all seem to come from one private
    # address, which is served plain HTTP.
    enable_ipv6: ${IPV6:-true}

volumes:
  data:
  certificates:
