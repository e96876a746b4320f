//go:build !amd64 || purego

package inflate

func forEachHotLoop(run func(name string)) {
	run("portable")
}
