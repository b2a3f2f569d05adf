FROM python:3.11-slim

COPY . /src
RUN pip install --no-cache-dir --constraint /src/constraints.txt "/src[postgres]" \
    && useradd --uid 10001 --no-create-home --home-dir /data make24 \
    && install --directory --owner make24 /data

USER make24
WORKDIR /data
ENV DATABASE_URL=sqlite:////data/make24.db

CMD ["make24-bot"]
