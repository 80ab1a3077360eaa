FROM node:26-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY tsconfig.json ./
COPY shared shared
COPY services services
RUN npm run build && npm prune --omit=dev

FROM node:26-slim
WORKDIR /app
COPY package.json ./
COPY sample sample
COPY shared/domains shared/domains
COPY services/dashboard/public services/dashboard/public
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
USER node
ENTRYPOINT ["node", "/app/dist/services/cli/main.js"]
CMD ["worker"]
