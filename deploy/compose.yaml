# ADDRESS=play.example.org docker compose -f deploy/compose.yaml up -d --build
name: tavolata

services:
  tavolata:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    ports:
      - "${PORT:-2222}:2222"
    environment:
      # A container cannot see the address that friends use.
      TAVOLATA_PUBLIC_ADDRESS: "${ADDRESS:-localhost}:${PORT:-2222}"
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

volumes:
  data:
