package napi

import (
	"debug/elf"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
)

const (
	versionedEntry   = "node_register_module_v"
	maxSymbolsListed = 5
)

// loopFree lists, by prefix, the functions of libuv that touch no loop. An addon may take them from the system's.
var loopFree = strings.Fields(`
	available_parallelism barrier_ buf_init chdir clock_gettime cond_ cpu_info cpumask_size cwd dl err_name exepath
	free_cpu_info free_interface_addresses get_available_memory get_constrained_memory get_free_memory get_total_memory
	getrusage gettimeofday guess_handle handle_get_ handle_set_data handle_size handle_type_name hrtime if_ inet_
	interface_addresses ip4_ ip6_ ip_name key_ kill loadavg mutex_ once os_ req_ resident_set_memory rwlock_ sem_ sleep
	strerror thread_ translate_sys_error uptime utf16_ version wtf8_`)

// exported returns the names that this executable gives to addons.
var exported = sync.OnceValues(func() (map[string]bool, error) {
	self, err := os.Open("/proc/self/exe")
	if err != nil {
		return nil, err
	}
	defer func() { _ = self.Close() }()
	symbols, err := dynamicSymbols(self)
	names := map[string]bool{}
	for _, symbol := range symbols {
		if symbol.Section != elf.SHN_UNDEF {
			names[symbol.Name] = true
		}
	}
	return names, err
})

var (
	// errForeign is what dlopen would report as a missing file.
	errForeign = errors.New("was built for another processor")
	// errTruncated would be a bus error in dlopen.
	errTruncated = errors.New("is cut short. Rebuild or reinstall it")
)

func dynamicSymbols(library io.ReaderAt) ([]elf.Symbol, error) {
	file, err := elf.NewFile(library)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		magic := make([]byte, len(elf.ELFMAG))
		if _, _ = library.ReadAt(magic, 0); string(magic) == elf.ELFMAG {
			return nil, errTruncated
		}
	}
	if err != nil {
		return nil, err
	}
	if file.Machine != map[string]elf.Machine{"amd64": elf.EM_X86_64, "arm64": elf.EM_AARCH64}[runtime.GOARCH] {
		return nil, errForeign
	}
	return file.DynamicSymbols()
}

// needsOurs reports whether a symbol would otherwise bind to Node's own code, which V8's library carries
// and which has no runtime to act on.
func needsOurs(name string) bool {
	if function, isUV := strings.CutPrefix(name, "uv_"); isUV {
		return !slices.ContainsFunc(loopFree, func(prefix string) bool { return strings.HasPrefix(function, prefix) })
	}
	return strings.HasPrefix(name, "_Z") && strings.HasPrefix(strings.TrimLeft(name, "_ZTVISNK"), "4node")
}

// Check returns why the addon at path cannot work here. A file that is no library is left for dlopen to describe.
func Check(path string) error {
	library, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = library.Close() }()
	return check(library)
}

func check(library io.ReaderAt) error {
	symbols, err := dynamicSymbols(library)
	if errors.Is(err, errForeign) || errors.Is(err, errTruncated) {
		return err
	}
	var wanted, abis []string
	for _, symbol := range symbols {
		if symbol.Section == elf.SHN_UNDEF && needsOurs(symbol.Name) {
			wanted = append(wanted, symbol.Name)
		} else if abi, found := strings.CutPrefix(symbol.Name, versionedEntry); found {
			abis = append(abis, abi)
		}
	}
	if len(abis) > 0 && !slices.Contains(abis, strconv.Itoa(abiVersion)) {
		return fmt.Errorf("was compiled against a different Node.js version using NODE_MODULE_VERSION %s. "+
			"This version of Node.js requires NODE_MODULE_VERSION %d. Rebuild or reinstall it", abis[0], abiVersion)
	}
	if len(wanted) == 0 {
		return nil
	}
	ours, err := exported()
	if err != nil {
		return fmt.Errorf("cannot be checked: %w", err)
	}
	missing := slices.DeleteFunc(wanted, func(name string) bool { return ours[name] })
	if len(missing) == 0 {
		return nil
	}
	slices.Sort(missing)
	listed := missing[:min(len(missing), maxSymbolsListed)]
	for i, name := range listed {
		listed[i] = demangle(name)
	}
	if len(missing) > len(listed) {
		listed = append(listed, fmt.Sprintf("%d more", len(missing)-len(listed)))
	}
	return fmt.Errorf("needs %s, which nodus does not provide", strings.Join(listed, ", "))
}
