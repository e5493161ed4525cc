package cli

import (
	"os"

	"github.com/nodus-runtime/nodus/internal/image"
	"github.com/nodus-runtime/nodus/internal/runtime"
)

// buildImageIfAsked is the build's second step. When NODUS_BUILD_IMAGE names the library's folder, an
// executable without an image writes itself to standard output with one attached, and exits.
func buildImageIfAsked() {
	folder := os.Getenv("NODUS_BUILD_IMAGE")
	if folder == "" || image.Attached() != nil {
		return
	}
	built, err := runtime.BuildImage(os.DirFS(folder), true)
	if err == nil {
		err = built.WriteExecutable(os.Stdout)
	}
	if err != nil {
		fail(1, err)
	}
	os.Exit(0)
}
