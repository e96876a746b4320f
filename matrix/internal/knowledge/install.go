package knowledge

import "github.com/gpucompat/gpucompat/matrix/internal/version"

// Install names the packages that bring a library. In its texts, {major} is CUDA's, and {own} is the
// number that ends the library's SONAME.
type Install struct {
	// Wheels has the first row that fits a CUDA release.
	Wheels []Wheel
	// Conda is the requirement on conda-forge.
	Conda string
	// Older is a bound to add to a requirement that ends in *, where a site has GPUs that later releases drop.
	Older struct {
		GPUs  version.Range
		Bound string
	}
}

// Wheel is a requirement on PyPI, and the folder of site-packages that it puts the library in.
type Wheel struct {
	CUDA                version.Range
	Requirement, Folder string
}

// WheelFor returns the zero Wheel if none is known for a CUDA release, or if the component is nil.
func (c *Component) WheelFor(cuda version.Version) Wheel {
	if c == nil {
		return Wheel{}
	}
	return c.Install.WheelFor(cuda)
}

// WheelFor returns the zero Wheel if none is known for a CUDA release.
func (i Install) WheelFor(cuda version.Version) Wheel {
	for _, row := range i.Wheels {
		if row.CUDA.Contains(cuda.Cut(1)) {
			return Wheel{Requirement: FillCUDA(row.Requirement, cuda), Folder: FillCUDA(row.Folder, cuda)}
		}
	}
	return Wheel{}
}
