package loader

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// subpaths is a package's "exports" or "imports", indexed on first use.
type subpaths struct {
	value   gjson.Result
	targets map[string]gjson.Result
	// patterns are the keys with one star, most specific first.
	patterns []string
	// mixed says that some keys are subpaths and some are conditions.
	mixed bool
}

func (t *subpaths) defined() bool { return t.value.Type != gjson.Null }

func (t *subpaths) index(isExports bool) {
	if t.targets != nil {
		return
	}
	t.targets = map[string]gjson.Result{}
	dotted := 0
	if t.value.IsObject() {
		t.targets = maps.Collect(members(t.value))
	}
	for key := range t.targets {
		if strings.HasPrefix(key, ".") {
			dotted++
		}
		if strings.Count(key, "*") == 1 {
			t.patterns = append(t.patterns, key)
		}
	}
	slices.SortFunc(t.patterns, func(a, b string) int {
		if longer := strings.Index(b, "*") - strings.Index(a, "*"); longer != 0 {
			return longer
		}
		return len(b) - len(a)
	})
	t.mixed = isExports && dotted > 0 && dotted < len(t.targets)
	if isExports && dotted == 0 && (len(t.targets) > 0 || t.value.IsArray() || t.value.Type == gjson.String) {
		t.targets, t.patterns = map[string]gjson.Result{".": t.value}, nil
	}
}

func members(object gjson.Result) iter.Seq2[string, gjson.Result] {
	return func(yield func(string, gjson.Result) bool) {
		object.ForEach(func(key, value gjson.Result) bool { return yield(key.Str, value) })
	}
}

// mapping is the entry of "exports" or "imports" that a subpath matched.
type mapping struct {
	search
	pkg   *Package
	field string
	key   string
	// star is what the key's star stands for.
	star string
}

// The two ways for a target to give nothing: the search goes on after the first.
var (
	errNoCondition = errors.New("no condition matches")
	errExcluded    = errors.New("the target is null")
)

func givesNothing(err error) bool { return err == errNoCondition || err == errExcluded }

func (m mapping) lookUp(table *subpaths, subpath string) (Location, error) {
	if target, ok := table.targets[subpath]; ok && !strings.Contains(subpath, "*") && !strings.HasSuffix(subpath, "/") {
		m.key = subpath
		return m.resolve(target)
	}
	for _, key := range table.patterns {
		prefix, suffix, _ := strings.Cut(key, "*")
		if !strings.HasPrefix(subpath, prefix) {
			continue
		}
		if m.field == "exports" && strings.HasSuffix(subpath, "/") {
			m.Warn("DEP0155", fmt.Sprintf(`Use of deprecated trailing slash pattern mapping "%s" %s. `+
				`Mapping specifiers ending in "/" is no longer supported.`, subpath, m.place()))
		}
		if len(subpath) >= len(key) && strings.HasSuffix(subpath, suffix) {
			m.key, m.star = key, subpath[len(prefix):len(subpath)-len(suffix)]
			return m.resolve(table.targets[key])
		}
	}
	return Location{}, errExcluded
}

func (m mapping) place() string {
	return fmt.Sprintf(`in the "%s" field module resolution of the package at %s%s`, m.field, m.pkg.Path, m.importedFrom())
}

func (s search) exported(pkg *Package, subpath string) (Location, error) {
	if pkg.exports.index(true); pkg.exports.mixed {
		return Location{}, s.invalidConfig(pkg, `"exports" cannot contain some keys starting with '.' and some not. `+
			`The exports object must either be an object of package subpath keys or an object of main entry condition name keys only.`)
	}
	found, err := mapping{search: s, pkg: pkg, field: "exports"}.lookUp(&pkg.exports, subpath)
	if !givesNothing(err) {
		return found, err
	}
	problem := fmt.Sprintf(`Package subpath '%s' is not defined by "exports"`, subpath)
	if subpath == "." {
		problem = `No "exports" main defined`
	}
	return found, fail("ERR_PACKAGE_PATH_NOT_EXPORTED", "%s in %s%s", problem, pkg.Path, s.importedFrom())
}

// imported resolves a specifier that begins with "#".
func (s search) imported() (Location, error) {
	if s.Specifier == "#" || strings.HasSuffix(s.Specifier, "/") {
		return Location{}, s.invalidSpecifier(s.Specifier, "is not a valid internal imports specifier name")
	}
	pkg, err := s.scope(s.Parent)
	if err != nil {
		return Location{}, err
	}
	where := ""
	if pkg != nil {
		pkg.imports.index(false)
		if found, err := (mapping{search: s, pkg: pkg, field: "imports"}).lookUp(&pkg.imports, s.Specifier); !givesNothing(err) {
			return found, err
		}
		where = " in package " + pkg.Path
	}
	return Location{}, fail("ERR_PACKAGE_IMPORT_NOT_DEFINED", `Package import specifier "%s" is not defined%s%s`,
		s.Specifier, where, s.importedFrom())
}

func (s search) invalidConfig(pkg *Package, problem string) *Error {
	importing := ""
	if s.Parent != "" {
		importing = " while importing " + Location{Path: s.Parent}.URL()
	}
	return fail("ERR_INVALID_PACKAGE_CONFIG", "Invalid package config %s%s. %s", pkg.Path, importing, problem)
}

func (m mapping) resolve(target gjson.Result) (Location, error) {
	switch {
	case target.Type == gjson.String:
		return m.resolvePath(target)
	case target.Type == gjson.Null:
		return Location{}, errExcluded
	case target.IsArray():
		return m.resolveFallbacks(target.Array())
	case target.IsObject():
		return m.resolveConditions(target)
	}
	return Location{}, m.invalidTarget(target)
}

func (m mapping) resolveFallbacks(targets []gjson.Result) (Location, error) {
	if len(targets) == 0 {
		return Location{}, errExcluded
	}
	last := errNoCondition
	for _, target := range targets {
		found, err := m.resolve(target)
		if err == errNoCondition {
			continue
		}
		if err != errExcluded && !hasCode(err, "ERR_INVALID_PACKAGE_TARGET") {
			return found, err
		}
		last = err
	}
	return Location{}, last
}

func hasCode(err error, code string) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && failure.Code == code
}

func (m mapping) resolveConditions(conditions gjson.Result) (Location, error) {
	var keys []string
	var matching []gjson.Result
	for key, target := range members(conditions) {
		if index, err := strconv.ParseUint(key, 10, 32); err == nil && strconv.FormatUint(index, 10) == key {
			return Location{}, m.invalidConfig(m.pkg, `"exports" cannot contain numeric property keys.`)
		}
		// As in JSON.parse, a repeated key keeps its first place and its last value.
		if at := slices.Index(keys, key); at >= 0 {
			matching[at] = target
		} else if key == "default" || slices.Contains(m.Conditions, key) {
			keys, matching = append(keys, key), append(matching, target)
		}
	}
	for _, target := range matching {
		if found, err := m.resolve(target); err != errNoCondition {
			return found, err
		}
	}
	return Location{}, errNoCondition
}

func (m mapping) expand(pattern string) string {
	if m.star == "" {
		return pattern
	}
	return strings.ReplaceAll(pattern, "*", m.star)
}

func (m mapping) resolvePath(target gjson.Result) (Location, error) {
	inside, relative := strings.CutPrefix(target.Str, "./")
	if !relative && m.field == "imports" && isBare(target.Str) {
		return m.importPackage(m.expand(target.Str), m.pkg.Path)
	}
	escapes, doubled := checkSegments(inside)
	if !relative || escapes {
		return Location{}, m.invalidTarget(target)
	}
	escapes, doubledInMatch := checkSegments(m.star)
	if escapes {
		return Location{}, m.invalidSpecifier(m.expand(m.key), fmt.Sprintf(
			`request is not a valid match in pattern "%s" for the "%s" resolution of %s`, m.key, m.field, m.pkg.Path))
	}
	if doubled || doubledInMatch && m.star != "" && m.star != "/" {
		m.warnSlashes(target.Str)
	}
	return m.join(m.pkg.dir(), m.expand(target.Str))
}

func isBare(target string) bool {
	parsed, err := url.Parse(target)
	return !strings.HasPrefix(target, "../") && !strings.HasPrefix(target, "/") && (err != nil || parsed.Scheme == "")
}

// checkSegments reports whether a path could leave its package, and whether it has an empty segment.
func checkSegments(subpath string) (escapes, hasEmpty bool) {
	for segment := range strings.SplitSeq(strings.Map(asURLChar, subpath), "/") {
		segment = strings.TrimRight(unescape(segment), " ")
		escapes = escapes || segment == "." || segment == ".." || strings.EqualFold(segment, "node_modules")
		hasEmpty = hasEmpty || segment == ""
	}
	return escapes, hasEmpty
}

func (m mapping) warnSlashes(target string) {
	problem, matched := "leading or trailing slash matching", ""
	if strings.Contains(strings.Map(asURLChar, m.expand(target)+" "+m.expand(m.key)), "//") {
		problem = "double slash"
	}
	if m.star != "" {
		matched = fmt.Sprintf(`matched to "%s" `, m.key)
	}
	m.Warn("DEP0166", fmt.Sprintf(`Use of deprecated %s resolving "%s" for module request "%s" %s%s.`,
		problem, m.expand(target), m.expand(m.key), matched, m.place()))
}

func (m mapping) invalidTarget(target gjson.Result) *Error {
	subject := fmt.Sprintf(`"%s" target %q defined for '%s'`, m.field, target.String(), m.key)
	if m.key == "." {
		subject = fmt.Sprintf(`"exports" main target %q defined`, target.String())
	}
	hint := ""
	if m.field == "exports" && target.String() != "" && !strings.HasPrefix(target.Str, "./") {
		hint = `; targets must start with "./"`
	}
	return fail("ERR_INVALID_PACKAGE_TARGET", "Invalid %s in the package config %s%s%s", subject, m.pkg.Path, m.importedFrom(), hint)
}
