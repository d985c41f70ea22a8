# From the top of the checkout: docker build --file deploy/Dockerfile --tag duel2048 .

FROM python:3.11-slim AS build
WORKDIR /src
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY accounts accounts
COPY duel2048 duel2048
COPY leaderboard leaderboard
RUN python -m pip wheel --no-deps --wheel-dir wheels . \
    && python -m venv /opt/duel2048 \
    && /opt/duel2048/bin/pip install --constraint constraints.txt wheels/*.whl

FROM python:3.11-slim
RUN useradd --uid 2048 --no-create-home --shell /usr/sbin/nologin duel2048 \
    && install -d -o duel2048 -g duel2048 -m 700 /data
COPY --from=build /opt/duel2048 /opt/duel2048
ENV PATH=/opt/duel2048/bin:$PATH PYTHONUNBUFFERED=1 DUEL2048_DATA_DIR=/data
USER 2048:2048
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz', timeout=4)"]
ENTRYPOINT ["duel2048"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
