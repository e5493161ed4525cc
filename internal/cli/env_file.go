package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"

	"github.com/nodus-runtime/nodus/internal/dotenv"
	"github.com/nodus-runtime/nodus/internal/options"
)

// parseCommandLine also loads the files of variables that it names, which may set NODE_OPTIONS.
func parseCommandLine(args []string) (*options.Options, error) {
	parsed, err := options.ParseWithEnvironment(args, os.LookupEnv)
	// Under --watch each run reads the files anew, and must not inherit their earlier values.
	if err != nil || parsed.Has("--watch") || parsed.Has("--run") || len(parsed.EnvFiles) == 0 {
		return parsed, err
	}
	variables, err := readEnvFiles(parsed.EnvFiles)
	if err != nil {
		return nil, err
	}
	for name, value := range variables {
		if _, isSet := os.LookupEnv(name); !isSet {
			// As with process.env, a name that the system refuses is ignored.
			_ = os.Setenv(name, value)
		}
	}
	return options.ParseWithEnvironment(args, os.LookupEnv)
}

// readEnvFiles lets a later file override an earlier one.
func readEnvFiles(files []options.EnvFile) (map[string]string, error) {
	variables := map[string]string{}
	for _, file := range files {
		content, err := os.ReadFile(file.Path)
		switch isMissing := errors.Is(err, fs.ErrNotExist); {
		case isMissing && file.Optional:
			fmt.Fprintf(os.Stderr, "%s not found. Continuing without it.\n", file.Path)
		case isMissing:
			return nil, fmt.Errorf("%s: not found", file.Path)
		case err != nil:
			return nil, err
		}
		maps.Copy(variables, dotenv.Parse(string(content)))
	}
	return variables, nil
}
