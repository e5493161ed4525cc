package cli

import (
	"os"

	"github.com/nodus-runtime/nodus/internal/options"
)

func parseCommandLine(args []string) (*options.Options, error) {
	return options.ParseWithEnvironment(args, os.LookupEnv)
}
