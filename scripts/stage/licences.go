package main

import (
	"debug/buildinfo"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// component is a conda package or a Go module that is shipped.
type component struct {
	name, version, terms string
	// texts maps a name to the file that holds that licence.
	texts map[string]string
}

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents|runtime\.library\.exception)([-._].*)?$`)

// addTexts adds the licences in a folder and under it.
func (c *component) addTexts(folder string) {
	if c.texts == nil {
		c.texts = map[string]string{}
	}
	_ = fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && licenceName.MatchString(entry.Name()) && filepath.Ext(path) != ".go" {
			c.texts[path] = filepath.Join(folder, path)
		}
		return err
	})
}

// condaComponents returns the packages that own these libraries.
func condaComponents(prefix string, libraries []string) (components []component, err error) {
	records, err := filepath.Glob(filepath.Join(prefix, "conda-meta/*.json"))
	if err != nil {
		return nil, err
	}
	for _, path := range records {
		var record struct {
			Name, Version, License string
			Files                  []string
			Extracted              string `json:"extracted_package_dir"`
		}
		content, err := os.ReadFile(path)
		if err == nil {
			err = json.Unmarshal(content, &record)
		}
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(libraries, func(name string) bool { return slices.Contains(record.Files, "lib/"+name) }) {
			continue
		}
		c := component{name: record.Name, version: record.Version, terms: record.License}
		c.addTexts(filepath.Join(record.Extracted, "info/licenses"))
		c.addTexts(filepath.Join(record.Extracted, "share/licenses"))
		if strings.HasPrefix(c.terms, "GPL-3") {
			// GCC's packages hold the exception to this licence, and not the licence itself.
			for _, text := range []string{"/usr/share/common-licenses/GPL-3", "/usr/share/licenses/libgcc/COPYING3"} {
				if _, err := os.Stat(text); err == nil {
					c.texts["GPL-3"] = text
				}
			}
		}
		// SQLite is in the public domain, and has a blessing in place of a licence.
		if len(c.texts) == 0 && c.terms != "blessing" {
			return nil, fmt.Errorf("conda's cache has lost the licence of %s: remove %s, and make fetches both again", c.name, prefix)
		}
		components = append(components, c)
	}
	return components, nil
}

// goComponents returns the modules linked into an executable, and Go itself.
func goComponents(executable string) ([]component, error) {
	info, err := buildinfo.ReadFile(executable)
	if err != nil {
		return nil, err
	}
	root, err := goOutput("env", "GOROOT")
	if err != nil {
		return nil, err
	}
	components := []component{{name: "go", version: info.GoVersion, texts: map[string]string{}}}
	// Distributions move Go's own LICENSE, but not its copy beside the packages that Go vendors.
	components[0].addTexts(filepath.Join(root, "src/vendor/golang.org/x/net"))
	for _, module := range info.Deps {
		folder, err := goOutput("list", "-m", "-f", "{{.Dir}}", module.Path)
		if err != nil {
			return nil, err
		}
		c := component{name: module.Path, version: module.Version}
		c.addTexts(folder)
		components = append(components, c)
	}
	for _, c := range components {
		if len(c.texts) == 0 {
			return nil, fmt.Errorf("found no licence of %s", c.name)
		}
	}
	return components, nil
}

func goOutput(args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Stderr = os.Stderr
	output, err := command.Output()
	return strings.TrimSpace(string(output)), err
}

func writeLicences(folder string, components []component) error {
	texts := map[string]string{"LICENSE": "LICENSE", "NOTICE": "NOTICE"}
	var index []byte
	for _, c := range components {
		index = fmt.Appendln(index, strings.TrimSpace(c.name+" "+c.version+" "+c.terms))
		for name, source := range c.texts {
			texts[filepath.Join(c.name, name)] = source
		}
	}
	for name, source := range texts {
		if err := copyFile(source, filepath.Join(folder, name)); err != nil {
			return err
		}
	}
	return write(filepath.Join(folder, "COMPONENTS"), index, 0o644)
}
