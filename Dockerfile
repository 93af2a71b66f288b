FROM debian:bookworm-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends \
    gcc libc6-dev meson pkg-config libmicrohttpd-dev libjansson-dev libunistring-dev
WORKDIR /source
COPY . .
RUN meson setup build && meson compile -C build unpark \
    && deploy/gather-root.sh build/unpark /image

FROM scratch
COPY --from=build /image /
# A number, so that Kubernetes can tell that it is not root.
USER 65532:65532
ENV UNPARK_HOST=0.0.0.0 PORT=8080
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s CMD ["/usr/local/bin/unpark", "--health-check"]
ENTRYPOINT ["/usr/local/bin/unpark"]
