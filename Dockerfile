# The first stage builds the page and installs Dicehall; the image holds only Python and the result.
FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/dicehall && /opt/dicehall/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.13-slim
RUN useradd --system --uid 10001 --no-create-home dicehall && install -d -o dicehall /data
COPY --from=build /opt/dicehall /opt/dicehall
ENV PATH=/opt/dicehall/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    DICEHALL_HOST=0.0.0.0 \
    DICEHALL_STORE=/data/dicehall.db
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=5s --timeout=4s --start-period=30s \
    CMD ["python", "-I", "-S", "-c", "import http.client, os; server = http.client.HTTPConnection('127.0.0.1', int(os.getenv('DICEHALL_PORT', 8000)), timeout=3); server.request('GET', '/readyz'); raise SystemExit(server.getresponse().status != 200)"]
ENTRYPOINT ["dicehall"]
CMD ["serve"]
