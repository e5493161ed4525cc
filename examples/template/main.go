// Template gives JavaScript a class that is written in Go.
package main

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"hash"
	"log"
	"os"

	"github.com/nodus-runtime/nodus"
)

func hashOf(c *nodus.Call) (hash.Hash, error) {
	state, ok := c.This().Wrapped().(hash.Hash)
	if !ok {
		return nil, errors.New("the receiver is not a Checksum")
	}
	return state, nil
}

var checksum = nodus.NewFunctionTemplate(func(c *nodus.Call) (any, error) {
	return nil, c.This().Wrap(sha256.New())
}).SetName("Checksum").SetMethod("add", func(c *nodus.Call, data []byte) (nodus.Value, error) {
	state, err := hashOf(c)
	if err == nil {
		_, err = state.Write(data)
	}
	return c.This(), err
}).SetAccessor("hex", func(c *nodus.Call) (any, error) {
	state, err := hashOf(c)
	if err != nil {
		return nil, err
	}
	return hex.EncodeToString(state.Sum(nil)), nil
}, nil)

func run() error {
	rt, err := nodus.New(nodus.Options{Stdout: os.Stdout})
	if err != nil {
		return err
	}
	defer func() { _ = rt.Close() }()
	if err := rt.SetGlobal("Checksum", checksum); err != nil {
		return err
	}
	_, err = rt.Eval(context.Background(), `console.log(new Checksum().add("a").add(Buffer.from("bc")).hex)`)
	return err
}

func main() {
	if err := run(); err != nil {
		log.Fatalf("%+v", err)
	}
}
