// React renders pages with React on every core, behind net/http.
// Run it from the repository's root, after make node_modules.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"

	"github.com/nodus-runtime/nodus"
)

type props struct {
	Name  string   `json:"name"`
	Items []string `json:"items"`
}

func main() {
	address := flag.String("listen", "127.0.0.1:8080", "where to listen")
	flag.Parse()

	options := nodus.Options{
		Env:          []string{"NODE_ENV=production"},
		Grants:       nodus.Grants{Read: []string{"examples/react", "node_modules"}},
		MaxHeapBytes: 128 << 20,
	}
	pool, err := nodus.NewPool(0, options, func(rt *nodus.Runtime) (nodus.Value, error) {
		return rt.Eval(context.Background(), `require("./examples/react/page.js")`)
	})
	if err != nil {
		log.Fatalf("%+v", err)
	}

	http.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		var page string
		// A client that hangs up should not end the runtime that is rendering for it.
		ctx := context.WithoutCancel(r.Context())
		if err := pool.Call(ctx, &page, props{r.FormValue("name"), []string{"Go", "V8"}}); err != nil {
			log.Printf("%+v", err)
			http.Error(w, "rendering failed", http.StatusInternalServerError)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = io.WriteString(w, page)
	})
	listener, err := net.Listen("tcp", *address)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("http://%s\n", listener.Addr())
	log.Fatal(http.Serve(listener, nil))
}
