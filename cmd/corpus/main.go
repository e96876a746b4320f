package main

import (
	"context"
	"log"
	"os"
)

func main() {
	rs, err := recipesNamed(os.Args[2:]...)
	if err != nil { log.Fatal(err) }
	for _, r := range rs {
		if _, err := (corpus{os.Args[1]}).build(context.Background(), r); err != nil { log.Print(err) }
	}
}
