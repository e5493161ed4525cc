package main

// workload is one program. Those of the same figure are averaged.
type workload struct {
	figure  string
	command string
	// load, for a server, is the path that wrk requests and any arguments for it.
	load []string
	// apart keeps the figure out of the overall mean.
	apart bool
}

var workloads = []workload{
	{figure: "empty script", command: "programs/empty.js"},
	{figure: "ES module imports", command: "programs/imports.mjs"},
	{figure: "app start-up", command: "programs/app.js express fastify"},
	{figure: "app start-up", command: "programs/app.js typescript"},
	{figure: "node:http", command: "servers/http.js", load: []string{"/users/1"}},
	{figure: "node:http", command: "servers/http.js", load: []string{"/users/100"}},
	{figure: "frameworks", command: "servers/express.js", load: []string{"/users/1"}},
	{figure: "frameworks", command: "servers/express.js", load: []string{"/users/100"}},
	{figure: "frameworks", command: "servers/fastify.js", load: []string{"/users/1"}},
	{figure: "frameworks", command: "servers/fastify.js", load: []string{"/users/100"}},
	{figure: "fetch", command: "programs/fetch.js 5000 1"},
	{figure: "fetch", command: "programs/fetch.js 1000 500"},
	{figure: "files, async", command: "programs/files.js promises 200"},
	{figure: "files, async", command: "programs/files.js callbacks 20000"},
	{figure: "files, sync", command: "programs/files.js sync 200"},
	{figure: "files, sync", command: "programs/files.js sync 20000"},
	{figure: "timers", command: "programs/timers.js 20000"},
	{figure: "timers", command: "programs/timers.js 1000000"},
	{figure: "immediates and ticks", command: "programs/ticks.js 20000"},
	{figure: "immediates and ticks", command: "programs/ticks.js 300000"},
	{figure: "Node streams", command: "programs/streams.js 300000 64"},
	{figure: "Node streams", command: "programs/streams.js 20000 16384"},
	{figure: "web streams", command: "programs/web_streams.js 200000 64"},
	{figure: "web streams", command: "programs/web_streams.js 20000 16384"},
	{figure: "Buffer, URL, inspect", command: "programs/encodings.js 200000 24"},
	{figure: "Buffer, URL, inspect", command: "programs/encodings.js 500 65536"},
	{figure: "Buffer, URL, inspect", command: "programs/url.js 150000"},
	{figure: "Buffer, URL, inspect", command: "programs/inspect.js 15000"},
	{figure: "hashes, gzip", command: "programs/hashes.js 100000 64"},
	{figure: "hashes, gzip", command: "programs/gzip.js 5000 10"},
	{figure: "hashes, gzip", command: "programs/gzip.js 10 20000"},
	{figure: "spawning", command: "programs/spawn.js 150 1"},
	{figure: "spawning", command: "programs/spawn.js 40 100000"},
	{figure: "workers", command: "programs/workers.js 12 10"},
	{figure: "workers", command: "programs/workers.js 1 30000"},

	{figure: "computation", command: "programs/compute.js", apart: true},
	{figure: "tsc", command: "programs/tsc.js", apart: true},
	{figure: "TLS", command: "programs/tls.js 8000", apart: true},
	{figure: "TLS", command: "programs/sockets.js ec 4 16 4194304", apart: true},
	{figure: "TLS handshakes", command: "programs/sockets.js ec 1000 1 64", apart: true},
	{figure: "TCP", command: "programs/sockets.js tcp 16 4000 64", apart: true},
	{figure: "TCP", command: "programs/sockets.js tcp 4 32 4194304", apart: true},
	{figure: "TCP", command: "programs/sockets.js tcp 5000 1 64", apart: true},
	{figure: "HTTP/2", command: "programs/http2.js 8000", apart: true},
	{figure: "http client", command: "programs/http_client.js 10000 1", apart: true},
	{figure: "WebSocket", command: "programs/websocket.js 30000", apart: true},
	{figure: "addon calls", command: "programs/addon.js 10000000 0", apart: true},
	{figure: "addon async work", command: "programs/addon.js 0 20000", apart: true},
	{figure: "large bodies", command: "servers/http.js", load: []string{"/bytes/1048576"}, apart: true},
}
