package main

import (
	"context"
	"io"
	"net"
	"time"
)

// startThrottle relays connections on loopback to a server, and holds what each
// brings back to a rate, as registries and object stores do. It returns its own
// address, and ends with ctx.
func startThrottle(ctx context.Context, server string, bytesPerSecond float64) (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	context.AfterFunc(ctx, func() { _ = listener.Close() })

	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go relay(client, server, bytesPerSecond)
		}
	}()
	return listener.Addr().String(), nil
}

func relay(client net.Conn, address string, bytesPerSecond float64) {
	defer func() { _ = client.Close() }()

	server, err := net.Dial("tcp", address)
	if err != nil {
		return
	}
	go func() {
		_, _ = io.Copy(server, client)
		_ = server.Close()
	}()

	// A connection that was idle may catch up by this much, so that a late timer costs no rate.
	const slack = 10 * time.Millisecond

	buffer := make([]byte, 256<<10)
	due := time.Now()
	for {
		n, readErr := server.Read(buffer)

		if earliest := time.Now().Add(-slack); due.Before(earliest) {
			due = earliest
		}
		due = due.Add(time.Duration(float64(n) / bytesPerSecond * float64(time.Second)))
		time.Sleep(time.Until(due))

		if _, err := client.Write(buffer[:n]); err != nil || readErr != nil {
			return
		}
	}
}
