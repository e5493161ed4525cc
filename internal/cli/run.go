package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// runPackageScript replaces the process with a script of the nearest package.json. It returns only an error.
func runPackageScript(name string, args []string) error {
	cwd, err := syscall.Getwd()
	if err != nil {
		return err
	}
	manifest, binFolders := findPackage(cwd)
	if manifest == "" {
		return fmt.Errorf("Can't find package.json for directory %s", cwd) //nolint:staticcheck // Node's wording
	}
	script, err := readScript(manifest, name)
	if err != nil {
		return err
	}
	for _, arg := range args {
		script += " '" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
	}
	for variable, value := range map[string]string{
		"PATH":                       strings.Join(append(binFolders, os.Getenv("PATH")), ":"),
		"NODE_RUN_SCRIPT_NAME":       name,
		"NODE_RUN_PACKAGE_JSON_PATH": manifest,
	} {
		if err := os.Setenv(variable, value); err != nil {
			return err
		}
	}
	if err := os.Chdir(filepath.Dir(manifest)); err != nil {
		return err
	}
	return syscall.Exec("/bin/sh", []string{"/bin/sh", "-c", script}, os.Environ())
}

// findPackage returns the nearest package.json, and each node_modules/.bin from folder up.
func findPackage(folder string) (manifest string, binFolders []string) {
	for ; ; folder = filepath.Dir(folder) {
		if path := filepath.Join(folder, "package.json"); manifest == "" && exists(path) {
			manifest = path
		}
		if path := filepath.Join(folder, "node_modules", ".bin"); exists(path) {
			binFolders = append(binFolders, path)
		}
		if folder == filepath.Dir(folder) {
			return manifest, binFolders
		}
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

//nolint:staticcheck // the errors have Node's wording
func readScript(manifest, name string) (string, error) {
	content, err := os.ReadFile(manifest)
	if err != nil {
		return "", err
	}
	var parsed struct{ Scripts map[string]any }
	if err := json.Unmarshal(bytes.TrimPrefix(content, []byte("\uFEFF")), &parsed); err != nil {
		return "", fmt.Errorf("Can't parse %s: %w", manifest, err)
	}
	if parsed.Scripts == nil {
		return "", fmt.Errorf(`Can't find "scripts" field in %s`, manifest)
	}
	switch script := parsed.Scripts[name].(type) {
	case string:
		return script, nil
	case nil:
		var available strings.Builder
		for _, other := range slices.Sorted(maps.Keys(parsed.Scripts)) {
			fmt.Fprintf(&available, "\n  %s: %v", other, parsed.Scripts[other])
		}
		return "", fmt.Errorf("Missing script: %q for %s\n\nAvailable scripts are:%s", name, manifest, &available)
	default:
		return "", fmt.Errorf("Script %q is unexpectedly not a string for %s", name, manifest)
	}
}
