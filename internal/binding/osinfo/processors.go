package osinfo

import (
	"strconv"
	"strings"
)

type cpu struct {
	Model string
	Speed int
	Times cpuTimes
}

type cpuTimes struct {
	User, Nice, Sys, Idle float64
	Interrupt             float64 `js:"irq"`
}

//op:sync
func cpus() []cpu { return readCPUs(systemFile) }

func readCPUs(read func(path string) string) []cpu {
	const millisecondsPerTick = 10
	models := modelNames(read("/proc/cpuinfo"))
	all := []cpu{}
	for line := range strings.Lines(read("/proc/stat")) {
		fields := strings.Fields(line)
		if len(fields) < 7 || fields[0] == "cpu" || !strings.HasPrefix(fields[0], "cpu") {
			continue
		}
		time := func(column int) float64 { return float64(number(fields[column])) * millisecondsPerTick }
		kilohertz := number(read("/sys/devices/system/cpu/" + fields[0] + "/cpufreq/scaling_max_freq"))
		one := cpu{"unknown", int(kilohertz / 1000), cpuTimes{time(1), time(2), time(3), time(4), time(6)}}
		if len(all) < len(models) {
			one.Model = models[len(all)]
		}
		all = append(all, one)
	}
	return all
}

func modelNames(cpuInfo string) (names []string) {
	for line := range strings.Lines(cpuInfo) {
		if key, value, ok := strings.Cut(line, ":"); ok && strings.TrimSpace(key) == "model name" {
			names = append(names, strings.TrimSpace(value))
		}
	}
	return names
}

// number is 0 for text that is not a whole number.
func number(text string) uint64 {
	value, _ := strconv.ParseUint(strings.TrimSpace(text), 10, 64)
	return value
}
