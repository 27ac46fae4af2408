FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/isaview \
 && /opt/isaview/bin/pip install --no-cache-dir --constraint constraints.txt . \
 && /opt/isaview/bin/isaview serve --prepare --cache /opt/isaview/catalog

FROM python:3.11-slim
RUN useradd --system --uid 10001 isaview && install -d -o isaview /var/lib/isaview/uploads
COPY --from=build /opt/isaview /opt/isaview
ENV PATH=/opt/isaview/bin:$PATH \
    ISAVIEW_HOST=0.0.0.0 \
    ISAVIEW_PORT=8000 \
    ISAVIEW_CACHE=/opt/isaview/catalog \
    ISAVIEW_UPLOADS=/var/lib/isaview/uploads
USER 10001
EXPOSE 8000
HEALTHCHECK CMD ["isaview", "serve", "--check"]
CMD ["isaview", "serve"]
