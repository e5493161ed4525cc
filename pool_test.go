package nodus_test

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/nodus-runtime/nodus"
)

func newPool(t *testing.T, opts nodus.Options, source string) *nodus.Pool {
	t.Helper()
	pool, err := nodus.NewPool(2, opts, func(rt *nodus.Runtime) (nodus.Value, error) { return rt.Eval(t.Context(), source) })
	check(t, err)
	t.Cleanup(func() { _ = pool.Close() })
	return pool
}

func TestPoolReplacesARuntimeThatEnded(t *testing.T) {
	pool := newPool(t, nodus.Options{}, `(n) => n < 0 ? process.exit(1) : n * 2`)
	for range 3 {
		if _, exited := errors.AsType[*nodus.ExitError](pool.Call(t.Context(), nil, -1)); !exited {
			t.Error("the call did not report the exit")
		}
	}
	var doubled int
	if err := pool.Call(t.Context(), &doubled, 21); err != nil || doubled != 42 {
		t.Errorf("got %d (%v), want 42", doubled, err)
	}
	check(t, pool.Close())
	if err := pool.Call(t.Context(), nil, 1); !errors.Is(err, nodus.ErrClosed) {
		t.Errorf("after Close: %v, want ErrClosed", err)
	}
}

func TestHandlerServesExpress(t *testing.T) {
	pool := newPool(t, nodus.Options{Grants: nodus.Grants{Read: []string{"node_modules"}}}, `
		const express = require("express");
		express().use(express.json()).post("/echo/:id", (req, res) => res.status(201).cookie("a", "1").cookie("b", "2")
			.json([req.params.id, req.query.q, req.body, req.ip, Object.keys(req.headers).filter((name) => /nodus/.test(name))]))`)
	server := httptest.NewServer(pool.Handler())
	defer server.Close()
	request, err := http.NewRequest("POST", server.URL+"/echo/7?q=a;b", strings.NewReader(`{"n":1}`))
	check(t, err)
	request.Header = http.Header{"Content-Type": {"application/json"}, "Nodus-Peer": {"true,203.0.113.1,1"}}
	response, err := server.Client().Do(request)
	check(t, err)
	body, err := io.ReadAll(response.Body)
	check(t, errors.Join(err, response.Body.Close()))
	if want := `["7","a;b",{"n":1},"127.0.0.1",[]]`; string(body) != want || response.StatusCode != 201 || len(response.Cookies()) != 2 {
		t.Errorf("got %s %v %s, want 201, two cookies and %s", response.Status, response.Cookies(), body, want)
	}
}
