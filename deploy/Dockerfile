# From the repository's root:
#   docker build -f deploy/Dockerfile -t moodwire:0.1.0 .
#   docker build -f deploy/Dockerfile -t moodwire:0.1.0-gpu --target gpu .

FROM node:26-trixie-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN node scripts/build.mjs \
  && npm prune --omit=dev --ignore-scripts

FROM node:26-trixie-slim AS base
RUN install --directory --owner=node --group=node /data \
  && ln -s /app/dist/apps/cli/src/main.js /usr/local/bin/moodwire
WORKDIR /app
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/models models
COPY --from=build /app/package.json /app/LICENSE ./
# For the migrations, the query grammar and other data beside the code.
COPY --from=build /app/libs libs
COPY --from=build /app/dist dist
# On this address the server refuses to start without tokens.
ENV NODE_ENV=production MOODWIRE_HOST=0.0.0.0 MOODWIRE_DATA=/data
VOLUME /data
EXPOSE 4100
HEALTHCHECK --interval=30s --timeout=10s --start-period=90s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.MOODWIRE_PORT ?? 4100}/readyz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["moodwire"]
CMD ["serve"]

# WebGPU reaches the card through Vulkan, whose driver NVIDIA's container toolkit mounts under "graphics".
FROM base AS gpu
# hadolint ignore=DL3008
RUN apt-get update \
  && apt-get install --yes --no-install-recommends libvulkan1 libegl1 libxext6 \
  && rm -rf /var/lib/apt/lists/*
ENV NVIDIA_DRIVER_CAPABILITIES=compute,graphics,utility
USER 1000:1000

FROM base AS cpu
USER 1000:1000
