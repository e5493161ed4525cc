//go:build !amd64

package encoding

func hasVectors() bool { return false }

func widenBlocks(_, _ []byte) (read, written int) { return 0, 0 }

func narrowBlocks(_, _ []byte) (read, written int) { return 0, 0 }
