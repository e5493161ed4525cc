package process

import "golang.org/x/sys/unix"

type limit struct{ Soft, Hard any }

// userLimits returns the process's resource limits, by the names that a diagnostic report gives them.
//
//op:sync
func userLimits() (map[string]limit, error) {
	limits := map[string]limit{}
	for name, resource := range map[string]int{
		"core_file_size_blocks":   unix.RLIMIT_CORE,
		"cpu_time_seconds":        unix.RLIMIT_CPU,
		"data_seg_size_bytes":     unix.RLIMIT_DATA,
		"file_size_blocks":        unix.RLIMIT_FSIZE,
		"max_locked_memory_bytes": unix.RLIMIT_MEMLOCK,
		"max_memory_size_bytes":   unix.RLIMIT_RSS,
		"max_user_processes":      unix.RLIMIT_NPROC,
		"open_files":              unix.RLIMIT_NOFILE,
		"stack_size_bytes":        unix.RLIMIT_STACK,
		"virtual_memory_bytes":    unix.RLIMIT_AS,
	} {
		var found unix.Rlimit
		if err := unix.Getrlimit(resource, &found); err != nil {
			return nil, err
		}
		limits[name] = limit{describeLimit(found.Cur), describeLimit(found.Max)}
	}
	return limits, nil
}

func describeLimit(value uint64) any {
	if value == unix.RLIM_INFINITY {
		return "unlimited"
	}
	return float64(value)
}
