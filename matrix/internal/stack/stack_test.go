package stack_test

import (
	"fmt"
	"path"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/stack"
	"github.com/gpucompat/gpucompat/scanner/inventory"
	"github.com/gpucompat/gpucompat/testdata/plain"
)

const (
	site      = plain.Site
	torchCUDA = site + "/torch/lib/libtorch_cuda.so"
)

func analyse(files ...inventory.File) *stack.Stack {
	return stack.Analyse(knowledge.Embedded(), plain.Inventory(files...), "amd64", "hook")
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
				plain.Library(site+"/vllm/_ops.so", "sm_80 sm_90"),
				plain.Library(site+"/vllm/_moe_sm100.so", "sm_100"),
				trace,
			},
			want: []string{"required _ops.so", "peripheral _moe_sm100.so", "peripheral _trace.so"},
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

func TestTheWorkOnInPlaceExtensionsIsBounded(t *testing.T) {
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

	if !stack.Analyse(knowledge.Embedded(), inv, "amd64", "hook").TooComplex() {
		t.Error("a million members were started")
	}
}
