# Fixed, so that the bot finds its volume again when the folder is renamed.
name: make24

services:
  bot:
    build: .
    env_file: .env
    restart: unless-stopped
    init: true
    volumes:
      - data:/data
    logging:
      driver: local # Rotates, unlike the default.

volumes:
  data:
