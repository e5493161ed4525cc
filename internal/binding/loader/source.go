package loader

import (
	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/op"
)

//op:sync
func readText(h *host.Host, path string) (op.Text, error) { return h.ReadFile(path) }

//op:sync
func readBytes(h *host.Host, path string) ([]byte, error) { return h.ReadFile(path) }
