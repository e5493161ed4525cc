package looptrace

import (
	_ "embed"
	"encoding/json"
	"io"
	"strings"
)

var (
	//go:embed page.html
	pageSource string
	//go:embed viewer.js
	viewerSource string
)

// pageData is what viewer.js reads. Its times are microseconds.
type pageData struct {
	Title      string       `json:"title"`
	Labels     []string     `json:"labels"`
	Categories []string     `json:"categories"`
	Spans      [][6]float64 `json:"spans"`
	Slowest    [][6]float64 `json:"slowest"`
	Dropped    int          `json:"dropped"`
	DelayBin   float64      `json:"delayBin"`
	Delays     []float64    `json:"delays"`
}

func rows(spans []Span) [][6]float64 {
	all := make([][6]float64, len(spans))
	for i, s := range spans {
		all[i] = [...]float64{
			microseconds(s.Start), microseconds(s.Duration), float64(s.Turn), float64(s.Name), float64(s.Origin), float64(s.Category),
		}
	}
	return all
}

// WriteHTML writes the trace as one page that needs nothing else.
func (t *Trace) WriteHTML(w io.Writer, title string) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	data := pageData{
		Title: title, Labels: t.labels, Categories: categoryNames[:], Spans: rows(t.ordered()), Slowest: rows(t.slowest),
		Dropped: t.total - len(t.ring), DelayBin: microseconds(t.delays.width), Delays: []float64{},
	}
	for _, delay := range t.delays.worst {
		data.Delays = append(data.Delays, microseconds(delay))
	}
	// Marshal escapes "<", so no label can end the script element.
	encoded, err := json.Marshal(data)
	if err != nil {
		return err
	}
	_, err = strings.NewReplacer("{{data}}", string(encoded), "{{viewer}}", viewerSource).WriteString(w, pageSource)
	return err
}
