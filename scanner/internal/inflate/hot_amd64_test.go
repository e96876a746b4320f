//go:build !purego

package inflate

// forEachHotLoop calls run once with each implementation this machine supports.
func forEachHotLoop(run func(name string)) {
	if useAssembly {
		run("assembly")
		useAssembly = false
		defer func() { useAssembly = true }()
	}
	run("portable")
}
