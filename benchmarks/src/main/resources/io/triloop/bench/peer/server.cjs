// The `node` contender: the routes of plaintext, wait, file/small and cpu-mix/offloaded on Node's
// own http module. It speaks the protocol that ServerControl describes.
'use strict';
const fs = require('node:fs');
const http = require('node:http');
const os = require('node:os');
const path = require('node:path');
const readline = require('node:readline');
const { parseArgs } = require('node:util');
const { Worker, isMainThread, parentPort } = require('node:worker_threads');

const SEED = 1;
const HELLO = Buffer.from('Hello, World!');
const TEXT = 'text/plain; charset=utf-8';
const BINARY = 'application/octet-stream';

function burn(state, rounds) {
  for (let i = 0; i < rounds; i++) {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
  }
  return state;
}

function send(response, body, type = TEXT, status = 200) {
  response.writeHead(status, { 'Content-Type': type, 'Content-Length': Buffer.byteLength(body) });
  response.end(body);
}

function number(query, name, most) {
  const text = query.get(name) ?? '';
  if (!/^\d+$/.test(text) || Number(text) > most) {
    throw new RangeError(`'${name}' must be a whole number from 0 to ${most}`);
  }
  return Number(text);
}

const workers = [];
let turn = 0;

function burnOnWorker(rounds, done) {
  const { worker, waiting } = (workers[turn++ % os.availableParallelism()] ??= startWorker());
  waiting.push(done);
  worker.postMessage(rounds);
}

function startWorker() {
  const waiting = [];
  const worker = new Worker(__filename).on('message', (state) => waiting.shift()(state));
  return { worker, waiting };
}

function routes(folder) {
  const file = (query) => {
    if (!folder) throw new RangeError('this server was started without --files');
    return path.join(folder, path.basename(query.get('name') ?? ''));
  };
  const missing = (response) => send(response, 'no such file\n', TEXT, 404);
  return {
    __proto__: null,
    '/delay': (query, response) => setTimeout(send, number(query, 'ms', 60_000), response, HELLO),
    '/file': (query, response) =>
      fs.readFile(file(query), (error, data) =>
        error ? missing(response) : send(response, data, BINARY),
      ),
    '/cpu': (query, response) => {
      const rounds = number(query, 'rounds', 1_000_000_000);
      if (query.get('mode') !== 'offloaded') throw new RangeError("'mode' must be offloaded");
      burnOnWorker(rounds, (state) => send(response, String(state)));
    },
  };
}

function tell(kind, fields) {
  const pairs = Object.entries(fields).map(([name, value]) => `\t${name}=${value}`);
  console.log(`@triloop ${kind}${pairs.join('')}`);
}

function answer(request) {
  if (request === 'memory') {
    global.gc();
    const { heapUsed, external, rss } = process.memoryUsage();
    tell(request, { liveHeapBytes: heapUsed, directBytes: external, rssBytes: rss });
  } else {
    const { user, system } = process.cpuUsage();
    tell(request, { cpuNanos: (user + system) * 1000 });
  }
}

function main() {
  const { values } = parseArgs({ options: { files: { type: 'string' } } });
  const handlers = routes(values.files);
  const backlog = 4096;
  const options = { noDelay: true, maxHeaderSize: 16_384, keepAliveTimeout: 75_000 };
  const server = http.createServer(options, ({ url }, response) => {
    const mark = url.indexOf('?');
    const route = mark < 0 ? url : url.slice(0, mark);
    if (route === '/plaintext') return send(response, HELLO);
    if (!handlers[route]) return send(response, 'no such route\n', TEXT, 404);
    try {
      handlers[route](new URLSearchParams(url.slice(route.length)), response);
    } catch (error) {
      send(response, `${error.message}\n`, TEXT, 400);
    }
  });
  server.listen({ host: '127.0.0.1', port: 0, backlog }, () => {
    tell('ready', {
      port: server.address().port,
      'equal.CPUs': os.availableParallelism(),
      'equal.backlog': backlog,
      'equal.TCP_NODELAY': options.noDelay,
      'equal.header limit': `${options.maxHeaderSize / 1024}KiB`,
      'equal.keep-alive': `${options.keepAliveTimeout / 1000}s`,
      'own.Node': process.version,
      'own.heap': "V8's default",
      'own.pool': process.env.UV_THREADPOOL_SIZE ?? 4,
    });
    readline
      .createInterface({ input: process.stdin })
      .on('line', answer)
      .on('close', () => process.exit(0));
  });
}

if (isMainThread) main();
else parentPort.on('message', (rounds) => parentPort.postMessage(burn(SEED, rounds)));
