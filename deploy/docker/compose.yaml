# Agents propose through the API, and read /srv/approval-bot or a git target. See docs/deploy.md.
name: approval-bot

services:
  bot:
    build:
      context: ../..
      dockerfile: deploy/docker/Dockerfile
    restart: unless-stopped
    init: true
    environment:
      APPROVAL_BOT_API_PORT: "8750"
      # Every address of the container. `ports` publishes it on the machine's loopback only.
      APPROVAL_BOT_API_HOST: 0.0.0.0
    ports:
      - 127.0.0.1:8750:8750
    volumes:
      - home:/var/lib/approval-bot
      # The folder above the skills directory, since an install is staged there.
      - /srv/approval-bot:/srv/approval-bot
    healthcheck:
      test: [CMD, approval-bot, health]
      interval: 60s
      timeout: 30s
      start_period: 60s
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

volumes:
  home:
