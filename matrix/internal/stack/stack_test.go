package stack_test

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/ldso"
	"github.com/gpucompat/gpucompat/matrix/internal/stack"
	"github.com/gpucompat/gpucompat/scanner/inventory"
	"github.com/gpucompat/gpucompat/testdata/plain"
)

const (
	site      = plain.Site
	torchCUDA = site + "/torch/lib/libtorch_cuda.so"
)

func analyse(files ...inventory.File) *stack.Stack {
	return stack.Analyse(knowledge.Embedded(), plain.Inventory(files...), "amd64")
}

// leadingMembers returns the members of the environments that decide.
func leadingMembers(s *stack.Stack) []*stack.Member {
	var members []*stack.Member
	for _, env := range s.Environments {
		if env.Leads {
			members = append(members, env.Members...)
		}
	}
	return members
}

func TestMembers(t *testing.T) {
	for _, c := range []struct {
		name  string
		files []inventory.File
		want  []string
	}{
		{
			name: "beside a framework, extensions with kernels count",
			files: []inventory.File{
				plain.Library(site+"/helper/_C.so", "", "libcublas.so.12"),
				plain.Library(site+"/ops/_C.so", "sm_80"),
				plain.Library(torchCUDA, "sm_80"),
			},
			want: []string{"pytorch, primary", "ops"},
		},
		{
			name:  "alone, software that links to a library counts",
			files: []inventory.File{plain.Library(site+"/helper/_C.so", "", "libcublas.so.12")},
			want:  []string{"helper, primary"},
		},
		{
			name:  "so does such software if the data knows it",
			files: []inventory.File{plain.Library(site+"/torchaudio/_C.so", "", "libcublas.so.12")},
			want:  []string{"torchaudio, primary"},
		},
		{
			name: "in a base image, the libraries count",
			files: []inventory.File{
				plain.Library("/usr/lib/libcublas.so.12", "sm_80"),
				plain.Library("/usr/lib/libcufile.so.0", "sm_80"),
			},
			want: []string{"cublas, primary"},
		},
		{
			name: "an extension of a CPU build does not",
			files: []inventory.File{
				plain.Library(site+"/torch/lib/libtorch_cpu.so", ""),
				plain.Library(site+"/torchvision/_C.so", "sm_80"),
			},
		},
		{
			name:  "nor does a cache",
			files: []inventory.File{plain.Library("/root/.cache/ops.so", "sm_80")},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			var got []string
			for _, member := range leadingMembers(analyse(c.files...)) {
				if member.Primary {
					got = append(got, member.Known.Name+", primary")
				} else {
					got = append(got, member.Known.Name)
				}
			}

			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestParts(t *testing.T) {
	trace := plain.Library(site+"/vllm/_trace.so", "")
	trace.Fatbins = []inventory.FatbinGroup{plain.Fatbin("sm_52", 100)}

	for _, c := range []struct {
		name  string
		files []inventory.File
		want  []string
	}{
		{
			name: "beside a core file, unnamed ones do not count",
			files: []inventory.File{
				plain.Library(torchCUDA, "sm_80"),
				plain.Library(site+"/torch/lib/libtorch_cuda_linalg.so", "sm_80"),
				plain.Library(site+"/torch/test/kernels.so", "sm_52"),
			},
			want: []string{"required libtorch_cuda.so", "feature libtorch_cuda_linalg.so"},
		},
		{
			name: "files of one name are variants",
			files: []inventory.File{
				plain.Library(site+"/ops/cu12/libops.so", "sm_70"),
				plain.Library(site+"/ops/cu13/libops.so", "sm_80"),
			},
			want: []string{"required libops.so libops.so"},
		},
		{
			name: "a known package's unnamed files are guessed at like any others",
			files: []inventory.File{
				plain.Library(site+"/vllm/_C.so", "sm_80 sm_90"),
				plain.Library(site+"/vllm/_moe_sm100.so", "sm_100"),
				trace,
			},
			want: []string{"required _C.so", "peripheral _moe_sm100.so", "peripheral _trace.so"},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			var got []string
			for _, part := range analyse(c.files...).Components[0].Parts {
				words := []string{string(part.Need)}
				for _, file := range part.Files {
					words = append(words, path.Base(file.Path))
				}
				got = append(got, strings.Join(words, " "))
			}

			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func describeLink(member *stack.Member, link *stack.Link) string {
	text := fmt.Sprintf("%s misses %s", member.Known.Name, link.SOName)
	if link.Copy != nil {
		text = fmt.Sprintf("%s loads %s/%s", member.Known.Name, strings.TrimPrefix(link.Copy.Dir(), site), link.SOName)
	}

	if link.Preload.Import != nil {
		text += " after " + link.Preload.Import.Known.Name
	}
	if link.NeedsActivation {
		text += " once activated"
	}
	return text
}

func TestLinks(t *testing.T) {
	const cublas, wheelDir = "libcublas.so.12", "/nvidia/cublas/lib"
	inWheel := plain.Library(site+wheelDir+"/"+cublas, "sm_80")

	for _, c := range []struct {
		name  string
		files []inventory.File
		// change may set more of the inventory.
		change func(*inventory.Inventory)
		want   []string
	}{
		{
			name: "a file's own libraries are found before those of its dependencies",
			files: []inventory.File{
				plain.WithRunPath(plain.Program("/app/run", "sm_80", "libhelper.so", cublas), "/own"),
				plain.WithRunPath(plain.Library("/own/libhelper.so", "", cublas), "/other"),
				plain.Library("/own/"+cublas, "sm_80"),
				plain.Library("/other/"+cublas, "sm_80"),
			},
			want: []string{"run loads /own/" + cublas},
		},
		{
			name: "variants do not share their libraries",
			files: []inventory.File{
				plain.WithRunPath(plain.Program("/a/run", "sm_70", cublas), "$ORIGIN"),
				plain.Library("/a/"+cublas, "sm_70"),
				plain.WithRunPath(plain.Program("/b/run", "sm_80", cublas), "$ORIGIN"),
				plain.Library("/b/"+cublas, "sm_80"),
			},
			want: []string{"run loads /a/" + cublas, "run loads /b/" + cublas},
		},
		{
			name: "a framework has Python's RPATH, although a program links to it",
			files: []inventory.File{
				plain.WithRPath(plain.Program(site+"/torch/bin/helper", "", "libtorch_cuda.so"), "$ORIGIN/../lib"),
				plain.Library(torchCUDA, "sm_80", cublas),
				plain.Library("/venv/lib/"+cublas, "sm_80"),
			},
			change: func(inv *inventory.Inventory) { inv.Environments[0].RPath = []string{"/venv/lib"} },
			want:   []string{"pytorch loads /venv/lib/" + cublas},
		},
		{
			name: "an extension starts with its framework's libraries",
			files: []inventory.File{
				inWheel,
				plain.Library(site+"/ops/_C.so", "sm_80", "libtorch_cuda.so", cublas),
				plain.Library(torchCUDA, "sm_80", cublas),
			},
			want: []string{"ops loads " + wheelDir + "/" + cublas, "pytorch loads " + wheelDir + "/" + cublas},
		},
		{
			name: "other software depends on the order of imports",
			files: []inventory.File{
				inWheel,
				plain.Library(site+"/ops/_C.so", "sm_80", cublas),
				plain.Library(torchCUDA, "sm_80", cublas),
			},
			want: []string{
				"ops loads " + wheelDir + "/" + cublas + " after pytorch",
				"pytorch loads " + wheelDir + "/" + cublas,
			},
		},
		{
			name: "a folder that only conda adds needs activation",
			files: []inventory.File{
				plain.Library(site+"/ops/_C.so", "sm_80", cublas),
				plain.Library("/added/"+cublas, "sm_80"),
			},
			change: func(inv *inventory.Inventory) { inv.Environments[0].ActivatedPath = []string{"/added"} },
			want:   []string{"ops loads /added/" + cublas + " once activated"},
		},
		{
			name: "unless the RPATH has it too",
			files: []inventory.File{
				plain.WithRPath(plain.Library(torchCUDA, "sm_80", cublas), "/added"),
				plain.Library("/added/"+cublas, "sm_80"),
			},
			change: func(inv *inventory.Inventory) { inv.Environments[0].ActivatedPath = []string{"/added"} },
			want:   []string{"pytorch loads /added/" + cublas},
		},
		{
			name:  "only GPU libraries are missed",
			files: []inventory.File{plain.Library(torchCUDA, "sm_80", "libc.so.6", "libcuda.so.1", cublas)},
			want:  []string{"pytorch misses " + cublas},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			inv := plain.Inventory(c.files...)
			if c.change != nil {
				c.change(inv)
			}

			var got []string
			for _, member := range leadingMembers(stack.Analyse(knowledge.Embedded(), inv, "amd64")) {
				for _, link := range member.AllLinks() {
					got = append(got, describeLink(member, link))
				}
			}
			slices.Sort(got)

			if diff := cmp.Diff(c.want, slices.Compact(got)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestLibcudaOnAMembersOwnPath(t *testing.T) {
	stub := plain.Library("/cuda/stubs/libcuda.so.1", "")
	linksToDriver := plain.Program("/app/run", "sm_80", "libcuda.so.1")

	for _, c := range []struct {
		name string
		file inventory.File
		// The setting that puts the stub first, with each kind of mount.
		inDefaultDirs, onLibraryPath string
	}{
		{name: "no path", file: linksToDriver},
		{
			name: "RPATH", file: plain.WithRPath(linksToDriver, "/cuda/stubs"),
			inDefaultDirs: "run's RPATH", onLibraryPath: "run's RPATH",
		},
		{name: "RUNPATH", file: plain.WithRunPath(linksToDriver, "/cuda/stubs"), inDefaultDirs: "run's RUNPATH"},
		{
			name: "a static runtime opens it", file: plain.WithRPath(plain.Program("/app/run", "sm_80"), "/cuda/stubs"),
			inDefaultDirs: "run's RPATH", onLibraryPath: "run's RPATH",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			found := leadingMembers(analyse(c.file, stub))[0].Libcuda

			got := []string{found[ldso.InDefaultDirs].Setting, found[ldso.OnLibraryPath].Setting}
			if diff := cmp.Diff([]string{c.inDefaultDirs, c.onLibraryPath}, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestTheWorkOnLinksIsBounded(t *testing.T) {
	const count = 3000

	// A library that is nowhere in the image would not be searched for.
	var names, dirs []string
	var files []inventory.File
	for i := range count {
		names = append(names, fmt.Sprintf("libelsewhere%d.so", i))
		dirs = append(dirs, fmt.Sprintf("/dir%d", i))
		files = append(files, plain.Library("/elsewhere/"+names[i], ""))
	}
	files = append(files, plain.WithRPath(plain.Program("/app/run", "sm_80", names...), dirs...))

	if s := analyse(files...); !s.TooComplex() {
		t.Error("nine million folders were tried")
	}
}

func TestTheWorkOnStrayExtensionsIsBounded(t *testing.T) {
	const count = 1000

	inv := plain.Inventory()
	for i := range count {
		prefix := fmt.Sprintf("/envs/%d", i)
		env := inventory.Environment{Path: prefix, Kind: inventory.Venv, SitePackages: []string{prefix + "/site"}}

		inv.Environments = append(inv.Environments, env)
		inv.Files = append(inv.Files,
			plain.Library(prefix+"/site/torch/libtorch_cuda.so", "sm_80"),
			plain.Library(fmt.Sprintf("/src/ops%d.so", i), "sm_80"))
	}

	if !stack.Analyse(knowledge.Embedded(), inv, "amd64").TooComplex() {
		t.Error("a million members were started")
	}
}
