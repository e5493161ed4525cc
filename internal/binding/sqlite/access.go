package sqlite

import (
	"net/url"
	"path/filepath"
	"strings"

	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/sqlite"
)

func isFileless(location string) bool { return location == "" || location == ":memory:" }

// checkedLocation returns what to give SQLite for a path or a file: URI.
func checkedLocation(h *host.Host, location string, access host.Access) (string, error) {
	if !h.Restricted() || isFileless(location) {
		return location, nil
	}
	if !strings.HasPrefix(location, "file:") {
		return h.Path(location, access)
	}
	uri, err := url.Parse(location)
	if err != nil {
		return "", err
	}
	path, err := url.PathUnescape(uri.Opaque + uri.EscapedPath())
	if err != nil || strings.ContainsRune(path, 0) {
		return "", &host.Denied{Capability: host.FileRead, Resource: location}
	}
	if !isFileless(path) {
		if path, err = h.Path(path, access); err != nil {
			return "", err
		}
	}
	// The URI is written anew, so that SQLite cannot read another path in it.
	return "file:" + url.PathEscape(path) + "?" + uri.RawQuery, nil
}

// checkAction keeps SQL within the host's grants. ATTACH and VACUUM INTO open files by themselves, so
// they may name only a literal path that means the same to SQLite as to the host.
func checkAction(h *host.Host, action int, subject *string) (allowed bool, err error) {
	switch {
	case !h.Restricted():
		return true, nil
	case action == sqlite.Pragma:
		return !strings.HasSuffix(strings.ToLower(*subject), "_store_directory"), nil
	case action != sqlite.Attach || subject != nil && isFileless(*subject):
		return true, nil
	case subject == nil || strings.HasPrefix(*subject, "file:") || !h.OwnsProcess() && !filepath.IsAbs(*subject):
		return false, nil
	}
	path, err := h.Path(*subject, host.Read|host.Write)
	return path == *subject, err
}
