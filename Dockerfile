FROM python:3.11-slim AS build
RUN python -m venv /opt/tenka
COPY . /source
RUN /opt/tenka/bin/pip install --no-cache-dir /source

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin tenka && install -d -o tenka -g tenka /data
COPY --from=build /opt/tenka /opt/tenka
ENV PATH=/opt/tenka/bin:$PATH TENKA_DATA=/data TENKA_PORT=8642
USER 10001
EXPOSE 8642
HEALTHCHECK --interval=10s --timeout=5s --start-period=20s \
    CMD ["python", "-c", "import http.client as h, os, sys; c = h.HTTPConnection('127.0.0.1', os.environ['TENKA_PORT']); c.request('GET', '/healthz'); sys.exit(c.getresponse().status != 200)"]
ENTRYPOINT ["tenka"]
CMD ["serve"]
