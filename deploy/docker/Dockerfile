# Built from the top of the checkout. See docs/deploy.md.
FROM python:3.11-slim

# For git targets.
RUN apt-get update \
    && apt-get install -y --no-install-recommends git openssh-client \
    && rm -rf /var/lib/apt/lists/*

COPY pyproject.toml constraints.txt README.md /src/
COPY approval_bot /src/approval_bot
RUN pip install --no-cache-dir -c /src/constraints.txt /src

RUN useradd --uid 10001 --home-dir /var/lib/approval-bot --no-create-home approval-bot \
    && install -d -m 700 -o 10001 -g approval-bot /var/lib/approval-bot \
    && install -d -m 755 -o 10001 -g approval-bot /srv/approval-bot
USER 10001
ENV APPROVAL_BOT_HOME=/var/lib/approval-bot \
    APPROVAL_BOT_SKILLS_DIR=/srv/approval-bot/skills \
    APPROVAL_BOT_BOOT_FILE=/srv/approval-bot/GENES.md
VOLUME /var/lib/approval-bot

HEALTHCHECK --interval=60s --timeout=30s --start-period=60s CMD ["approval-bot", "health"]
ENTRYPOINT ["approval-bot"]
CMD ["run"]
