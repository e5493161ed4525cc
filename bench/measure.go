package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// result is one runtime's samples of one workload.
type result struct {
	costs  []float64 // seconds for a run, or CPU-seconds for a request
	peakKB int64
	output string
	err    error
}

func (r *result) cost() float64 { return slices.Sorted(slices.Values(r.costs))[len(r.costs)/2] }

func (r *result) notePeak(command *exec.Cmd) {
	r.peakKB = max(r.peakKB, command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
}

// A quick program is repeated for at least this long.
const minSampling = time.Second

func timeProgram(w workload, runtimes []runtime) []result {
	results := make([]result, len(runtimes))
	began := time.Now()
	// Run 0 is not timed: it fills caches, as any earlier use would have.
	for run := 0; run <= *runs || time.Since(began) < minSampling*time.Duration(len(runtimes)); run++ {
		for i, rt := range runtimes {
			r := &results[i]
			if r.err != nil {
				continue
			}
			command := rt.cmd(strings.Fields(w.command))
			start := time.Now()
			output, err := command.Output()
			if r.output, r.err = string(output), err; run > 0 && err == nil {
				r.costs = append(r.costs, time.Since(start).Seconds())
				r.notePeak(command)
			}
		}
	}
	return results
}

func loadServer(w workload, runtimes []runtime) []result {
	results := make([]result, len(runtimes))
	for range *rounds {
		for i, rt := range runtimes {
			if r := &results[i]; r.err == nil {
				r.err = loadOnce(w, rt, r)
			}
		}
	}
	return results
}

func loadOnce(w workload, rt runtime, r *result) error {
	server := rt.cmd(strings.Fields(w.command))
	announced, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		return err
	}
	defer func() {
		_ = server.Process.Kill()
		_ = server.Wait()
		r.notePeak(server)
	}()
	port, err := bufio.NewReader(announced).ReadString('\n')
	if err != nil {
		return errors.New("the server did not start")
	}
	url := "http://127.0.0.1:" + strings.TrimSpace(port) + w.load[0]
	if r.output, err = get(url); err != nil {
		return err
	}
	if _, err := wrk(url, 1); err != nil {
		return err
	}
	before := cpuSeconds(server.Process.Pid)
	requests, err := wrk(url, *seconds)
	r.costs = append(r.costs, (cpuSeconds(server.Process.Pid)-before)/requests)
	return err
}

func get(url string) (string, error) {
	response, err := http.Get(url)
	if err != nil {
		return "", err
	}
	body, err := io.ReadAll(response.Body)
	return string(body), errors.Join(err, response.Body.Close())
}

var requestCount = regexp.MustCompile(`(\d+) requests in`)

// wrk returns how many requests were answered.
func wrk(url string, seconds int) (float64, error) {
	output, err := exec.Command("wrk", "-t1", "-c64", fmt.Sprintf("-d%ds", seconds), url).Output()
	if err != nil {
		return 0, fmt.Errorf("wrk: %w", err)
	}
	count := requestCount.FindSubmatch(output)
	if count == nil || strings.Contains(string(output), "Non-2xx") || strings.Contains(string(output), "Socket errors") {
		return 0, fmt.Errorf("wrk met errors:\n%s", output)
	}
	return strconv.ParseFloat(string(count[1]), 64)
}

// cpuSeconds returns the user and system time of all of a process's threads.
func cpuSeconds(pid int) float64 {
	const ticksPerSecond, userField, systemField = 100, 11, 12
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	user, _ := strconv.ParseFloat(fields[userField], 64)
	system, _ := strconv.ParseFloat(fields[systemField], 64)
	return (user + system) / ticksPerSecond
}
