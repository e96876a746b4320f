// Package install lays the records of packages into an environment, as an installer
// would lay their files. It works on records alone, and writes nothing to disk.
package install

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/gpucompat/gpucompat/extract/pep508"
	"github.com/gpucompat/gpucompat/scanner/internal/assemble"
	"github.com/gpucompat/gpucompat/scanner/internal/layer"
	"github.com/gpucompat/gpucompat/scanner/internal/python"
	"github.com/gpucompat/gpucompat/scanner/internal/resolve"
	"github.com/gpucompat/gpucompat/scanner/internal/tree"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// newestGlibc is assumed where there is no base image to say. It is Ubuntu 24.04's.
const newestGlibc = 39

// Environment is a prefix in a stack of records, which grows with each installation.
type Environment struct {
	// Records are the base image's layers, and then a record for each package.
	Records []*layer.Record
	Prefix  string
	// Minor is that of its Python, or 0 until that is settled.
	Minor int
	// Glibc is the minor of the system's.
	Glibc int

	// sites are where it imports from. The first is where packages go.
	sites []string
}

// On returns the environment that comes first on a base image's PATH. It returns a
// new one if there is none, or if isNew is set. The base can have no records.
func On(base []*layer.Record, config *inventory.Inventory, user string, isNew bool) (*Environment, error) {
	merged, err := tree.Merge(base)
	if err != nil {
		return nil, err
	}
	_, glibc := assemble.Glibc(merged)
	env := &Environment{
		Records: slices.Clone(base),
		Prefix:  inventory.NewPrefix,
		Glibc:   cmp.Or(glibc, newestGlibc),
	}

	existing, found := assemble.InstallTarget(merged, config, user)
	if isNew || !found || python.MinorOf(existing.Python) == 0 {
		return env, nil
	}

	env.Prefix, env.Minor = existing.Path, python.MinorOf(existing.Python)
	env.sites = ownSiteFirst(existing)
	return env, nil
}

// ownSiteFirst puts first the folder that pip installs into. The user's folder and those of
// PYTHONPATH come earlier in import order, but no installer writes there.
func ownSiteFirst(env inventory.Environment) []string {
	isOwn := func(site string) bool {
		return strings.HasPrefix(site, env.Path+"/") && strings.Contains(site, "/python"+env.Python)
	}

	own := max(slices.IndexFunc(env.SitePackages, isOwn), 0)
	return slices.Concat(env.SitePackages[own:], env.SitePackages[:own])
}

// Packages returns those that are installed in the environment.
func (e *Environment) Packages(ctx context.Context) ([]inventory.Package, error) {
	merged, err := tree.Merge(e.Records)
	if err != nil {
		return nil, err
	}

	// What cannot be read is reported with the inventory.
	all, _ := assemble.AllPackages(ctx, merged)

	var own []inventory.Package
	for _, folder := range append(slices.Clone(e.sites), e.Prefix+"/conda-meta") {
		for _, p := range all {
			if strings.HasPrefix(p.Path, folder+"/") && strings.Count(p.Path[len(folder):], "/") <= 2 {
				own = append(own, p)
			}
		}
	}
	return own, ctx.Err()
}

// Install adds a record for each package, after removing the installed ones that they replace.
func (e *Environment) Install(selection resolve.Selection, records []*layer.Record, installed []inventory.Package) {
	e.Minor = cmp.Or(selection.Platform.Minor, resolve.DefaultMinor)

	first := e.removals(selection.Packages, installed)
	if len(e.sites) == 0 && len(records) > 0 {
		e.sites = []string{e.Prefix + "/lib/python3." + strconv.Itoa(e.Minor) + "/site-packages"}
		if selection.Packages[0].Manager == resolve.Pip {
			first = append(first, layer.Entry{Path: e.Prefix + "/pyvenv.cfg"})
		}
	}

	for i, record := range records {
		placed := *record
		placed.Entries, first = first, nil
		for _, entry := range record.Entries {
			entry.Path = e.place(entry.Path)
			if entry.Kind == layer.Hardlink {
				entry.Link = e.place(path.Join("/", entry.Link))
			}
			placed.Entries = append(placed.Entries, entry)

			// As pip does, this marks the packages that the user has named.
			if strings.HasSuffix(entry.Path, ".dist-info/METADATA") && selection.Packages[i].IsNamed {
				placed.Entries = append(placed.Entries, layer.Entry{Path: path.Dir(entry.Path) + "/REQUESTED"})
			}
		}
		e.Records = append(e.Records, &placed)
	}
}

// place returns where a path of a package's record is installed.
func (e *Environment) place(name string) string {
	if rest, isModule := strings.CutPrefix(name+"/", layer.SitePackages+"/"); isModule {
		return path.Join(e.sites[0], rest)
	}

	// A distribution's Python installs programs and data under /usr/local.
	if strings.HasPrefix(e.sites[0], "/usr/local/") {
		return "/usr/local" + name
	}
	return e.Prefix + name
}

// removals returns whiteouts for the files of the installed packages that are replaced. They all
// come before the first new package, so that the removal of one never takes a file that another has
// just installed.
func (e *Environment) removals(packages []resolve.Package, installed []inventory.Package) []layer.Entry {
	var whiteouts []layer.Entry
	for _, old := range installed {
		replaces := func(p resolve.Package) bool {
			return string(p.Manager) == old.Manager && p.Name == pep508.Name(old.Name)
		}
		if !slices.ContainsFunc(packages, replaces) {
			continue
		}

		metadata := old.Path
		if strings.HasSuffix(path.Dir(metadata), "-info") {
			metadata = path.Dir(metadata)
		}
		for _, name := range append(slices.Clone(old.Files), metadata) {
			whiteouts = append(whiteouts, layer.Entry{Path: name, Kind: layer.Whiteout})
		}
	}
	return whiteouts
}
