// Package dns joins package resolver to node:dns. A callback gets (failure, result), where a failure
// is a code such as "ENOTFOUND", or an errno.
package dns

import (
	"context"
	"errors"
	"net/netip"
	"syscall"
	"time"

	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/internal/resolver"
)

// Each lookup holds a thread while it waits, and each query a socket.
const (
	parallelLookups = 8
	parallelQueries = 256
)

// lanes run requests apart from the loop's pool, so that a slow server holds up neither files nor the runtime's end.
type lanes struct{ lookups, queries chan struct{} }

var runtimeLanes = op.NewLocal(func(*op.Env) *lanes {
	return &lanes{make(chan struct{}, parallelLookups), make(chan struct{}, parallelQueries)}
})

func inBackground(env *op.Env, lane chan struct{}, callback op.Callback, work func() (any, error)) {
	release := env.Loop.Hold()
	go func() {
		lane <- struct{}{}
		result, err := work()
		<-lane
		env.Loop.Post(func() {
			release()
			callback.Finish(failureOf(err), result)
		})
	}()
}

func failureOf(err error) any {
	if err == nil {
		return nil
	}
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return op.Errno(errno)
	}
	return err.Error()
}

//op:sync
func lookup(env *op.Env, name string, family, hints int, callback op.Callback) error {
	if err := env.Host.Allow(host.Net, name); err != nil {
		return err
	}
	inBackground(env, runtimeLanes.Of(env).lookups, callback, func() (any, error) {
		found, err := resolver.Lookup(name, family, hints)
		addresses := make([]string, len(found))
		for i, address := range found {
			addresses[i] = address.String()
		}
		return addresses, err
	})
	return nil
}

//op:sync
func lookupService(env *op.Env, address string, port uint16, callback op.Callback) error {
	ip, err := allowedAddress(env.Host, address)
	if err != nil {
		return err
	}
	inBackground(env, runtimeLanes.Of(env).lookups, callback, func() (any, error) {
		name, service, err := resolver.LookupService(netip.AddrPortFrom(ip, port))
		return []string{name, service}, err
	})
	return nil
}

func allowedAddress(h *host.Host, address string) (netip.Addr, error) {
	if err := h.Allow(host.Net, address); err != nil {
		return netip.Addr{}, err
	}
	return netip.ParseAddr(address)
}

//op:sync
func systemServers() []string { return resolver.SystemServers() }

// channel is the queries of one Resolver, which can be cancelled together.
type channel struct {
	op.Resource
	ctx    context.Context
	cancel context.CancelFunc
}

//op:sync
func newChannel() *channel {
	ctx, cancel := context.WithCancel(context.Background())
	return &channel{ctx: ctx, cancel: cancel}
}

// Dispose cancels the queries.
func (c *channel) Dispose() { c.cancel() }

type settings struct {
	Servers                    []string
	Local                      []string
	Timeout, MaxTimeout, Tries int
	// CustomServers says that the program chose the servers, so the host must allow each.
	CustomServers bool
}

func (s settings) client(h *host.Host) (client resolver.Client, err error) {
	client = resolver.Client{
		Timeout: time.Duration(s.Timeout) * time.Millisecond, MaxTimeout: time.Duration(s.MaxTimeout) * time.Millisecond, Tries: s.Tries,
	}
	for _, text := range s.Servers {
		server, err := netip.ParseAddrPort(text)
		if err == nil && s.CustomServers {
			err = h.Allow(host.Net, text)
		}
		if err != nil {
			return client, err
		}
		client.Servers = append(client.Servers, server)
	}
	for _, text := range s.Local {
		local, err := netip.ParseAddr(text)
		if err != nil {
			return client, err
		}
		client.Local = append(client.Local, local)
	}
	return client, nil
}

// query asks for the records of a type, or for the names of an address if the type is "REVERSE".
//
//op:sync
func (c *channel) query(env *op.Env, with settings, name, recordType string, callback op.Callback) error {
	if err := env.Host.Allow(host.Net, name); err != nil {
		return err
	}
	client, err := with.client(env.Host)
	if err != nil {
		return err
	}
	inBackground(env, runtimeLanes.Of(env).queries, callback, func() (any, error) {
		if recordType == "REVERSE" {
			address, _ := netip.ParseAddr(name)
			return client.Reverse(c.ctx, address)
		}
		return client.Query(c.ctx, name, recordType)
	})
	return nil
}
