package inventory

// Coverage says which facts a scan collected. The zero value is that of the first
// release, whose inventories do not state it.
type Coverage struct {
	// NeededLibraries is set if Files has every library that a kept file needs.
	NeededLibraries bool `json:"needed_libraries,omitempty"`
	// CompatProbe is set if Env can show that the image probes a compat driver at start.
	CompatProbe bool `json:"compat_probe,omitempty"`
	// Loading is set if files have their Imports, and packages all their Requires.
	Loading bool `json:"loading,omitempty"`
	// Start is set if the image's entrypoint and command were followed, and its files have what
	// starting them takes: their ELF interpreter, the loader's cache and its preloads.
	Start bool `json:"start,omitempty"`
	// Purpose is set if packages say whether they were asked for, and the inventory has the tools that
	// software may need in a job, and the device code that lies outside the fatbins of ELF files.
	Purpose bool `json:"purpose,omitempty"`
	// Names is a hash of the lists of files, packages, variables and settings
	// that were kept by name.
	Names string `json:"names,omitempty"`
}

// CurrentCoverage is what this release's scanner collects.
func CurrentCoverage() Coverage {
	return Coverage{
		NeededLibraries: true, CompatProbe: true, Loading: true, Start: true, Purpose: true, Names: namesHash,
	}
}

// Includes reports whether c has all that needed asks for.
func (c Coverage) Includes(needed Coverage) bool {
	if needed.NeededLibraries && !c.NeededLibraries {
		return false
	}
	if needed.CompatProbe && !c.CompatProbe {
		return false
	}
	if needed.Loading && !c.Loading {
		return false
	}
	if needed.Start && !c.Start {
		return false
	}
	if needed.Purpose && !c.Purpose {
		return false
	}
	return needed.Names == "" || needed.Names == c.Names
}
