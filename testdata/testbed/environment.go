package testbed

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"
)

// hostVariables are parts of the names of variables that could lead a test to
// the developer's logins, engines or network.
var hostVariables = []string{
	"_PROXY", "CI_", "GITLAB_", "NGC_", "DOCKER_", "REGISTRY_", "XDG_", "GPUCOMPAT_STALL_", "GPUCOMPAT_RETRY_",
	"PIP_", "UV_", "CONDA", "MAMBA", "NETRC", "GPUCOMPAT_RESOLVER",
}

// Main runs a package's tests with no login, no engine, and a proxy that leads
// only to the servers named with Route.
func Main(m *testing.M) {
	home := Must(os.MkdirTemp("", "testbed"))
	defer func() { _ = os.RemoveAll(home) }()

	proxy := httptest.NewServer(http.HandlerFunc(serveProxy))
	defer proxy.Close()

	unsetHostVariables()
	noEngine := "unix://" + home + "/none.sock"
	variables := map[string]string{
		"HOME":            home,
		"DOCKER_CONFIG":   home,
		"XDG_RUNTIME_DIR": home,
		"HTTPS_PROXY":     proxy.URL,
		"HTTP_PROXY":      proxy.URL,
		"DOCKER_HOST":     noEngine,
		"CONTAINER_HOST":  noEngine,
	}
	for name, value := range variables {
		Check(os.Setenv(name, value))
	}

	m.Run()
}

func unsetHostVariables() {
	for _, setting := range os.Environ() {
		name, _, _ := strings.Cut(setting, "=")
		for _, part := range hostVariables {
			if strings.Contains(strings.ToUpper(name), part) {
				Check(os.Unsetenv(name))
			}
		}
	}
}

// routes maps a host and port to an *httptest.Server.
var routes sync.Map

// Route makes the proxy lead a host and port to a test's server.
func Route(t testing.TB, hostPort string, server *httptest.Server) {
	routes.Store(hostPort, server)
	t.Cleanup(func() { routes.Delete(hostPort) })
}

func serveProxy(w http.ResponseWriter, r *http.Request) {
	route, ok := routes.Load(r.Host)
	if !ok {
		http.Error(w, "no route", http.StatusForbidden)
		return
	}

	server := route.(*httptest.Server)
	if r.Method == http.MethodConnect {
		tunnel(w, server.Listener.Addr().String())
	} else {
		server.Config.Handler.ServeHTTP(w, r)
	}
}

// tunnel answers a CONNECT request, and relays bytes until either side closes.
func tunnel(w http.ResponseWriter, address string) {
	server, err := net.Dial("tcp", address)
	if err != nil {
		return
	}
	client, _, err := http.NewResponseController(w).Hijack()
	Check(err)
	_, _ = io.WriteString(client, "HTTP/1.1 200 OK\r\n\r\n")

	relay := func(to, from net.Conn) {
		_, _ = io.Copy(to, from)
		_ = to.Close()
	}
	go relay(server, client)
	relay(client, server)
}
