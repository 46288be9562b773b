// A shop with a bounded worker pool and a bounded queue. Under load the queue grows, and then
// requests are rejected with status 503. Work is simulated with timers.
//   node server.js PORT
const http = require('http');

const WORKER_COUNT = 4;
const MAX_QUEUE_DEPTH = 14;
const SERVICE_TIME_MS = { '/': 25, '/search': 60, '/product': 35, '/cart': 40, '/pay': 130, '/invoice': 20 };
const SERVICE_TIME_FACTOR_BY_TENANT = { globex: 2 };
const INVOICE_CHUNK_COUNT = 10;
const INVOICE_CHUNK_INTERVAL_MS = 30;

const queue = [];
let busyWorkerCount = 0;

function sampleLogNormal(median) {
  const gaussian = Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(2 * Math.PI * Math.random());
  return median * Math.exp(0.3 * gaussian);
}

// The invoice is streamed after the worker is released, so most of its response time is download.
function streamInvoice(response, remainingChunkCount) {
  response.write('x'.repeat(20000));
  if (remainingChunkCount === 1) return response.end();
  setTimeout(() => streamInvoice(response, remainingChunkCount - 1), sampleLogNormal(INVOICE_CHUNK_INTERVAL_MS));
}

function dispatchRequests() {
  while (busyWorkerCount < WORKER_COUNT && queue.length > 0) {
    const { path, tenant, response } = queue.shift();
    busyWorkerCount++;
    setTimeout(() => {
      busyWorkerCount--;
      if (path === '/invoice') streamInvoice(response, INVOICE_CHUNK_COUNT);
      else response.end('x'.repeat(500 + Math.random() * 1000));
      dispatchRequests();
    }, sampleLogNormal(SERVICE_TIME_MS[path] * (SERVICE_TIME_FACTOR_BY_TENANT[tenant] ?? 1)));
  }
}

http.createServer((request, response) => {
  const path = request.url;
  if (path === '/metrics') {
    return response.end(`pool_busy_workers ${busyWorkerCount}\npool_queue_depth ${queue.length}\n`);
  }
  if (!(path in SERVICE_TIME_MS)) return response.writeHead(404).end();
  if (queue.length >= MAX_QUEUE_DEPTH) return response.writeHead(503).end();
  queue.push({ path, tenant: request.headers['x-tenant'], response });
  dispatchRequests();
}).listen(Number(process.argv[2]), '127.0.0.1');
