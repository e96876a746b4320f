package redact

import (
	"strings"
	"testing"
)

const secret = "s3cretS3CRETvalue"

func TestStepKeepsItsMeaning(t *testing.T) {
	tests := []struct{ name, createdBy, want string }{
		{"shell command", "/bin/sh -c pip install torch==2.4.0", "RUN pip install torch==2.4.0"},
		{"other instruction", "/bin/sh -c #(nop) COPY dir:ab in /opt", "COPY dir:ab in /opt"},
		{
			"BuildKit with arguments",
			"RUN |2 A=b C=d /bin/bash -o pipefail -c mamba install x=1 # buildkit",
			"RUN mamba install x=1",
		},
		{"variables", "RUN A=b make;C='d e' make", "RUN A=*** make;C=*** make"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if got := Step(test.createdBy); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestStepLosesItsSecrets(t *testing.T) {
	tests := []struct{ name, createdBy string }{
		{"build argument", "|1 ANY=" + secret + " /bin/sh -c make"},
		{"login in a URL", "RUN pip install -i https://me:" + secret + "@example.org/simple x"},
		{"variable", "ENV HF_TOKEN=" + secret},
		{"quoted variable", "RUN X='a " + secret + "' make"},
		{"header", "RUN curl -H 'Authorization: Bearer " + secret + "' x"},
		{"curl's login", "RUN curl -u me:" + secret + " x"},
		{"flag with a space", "RUN tool --password " + secret + " x"},
		{"flag with an equals sign", "RUN tool --api-key=" + secret},
		{"query", "RUN wget https://example.org/x?sig=" + secret},
		{"conda channel", "RUN conda install -c https://example.org/t/" + secret + "/x y"},
		{"pipe", "RUN echo " + secret + " | docker login"},
		{"token of a known service", "RUN login hf_" + secret},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if got := Step(test.createdBy); strings.Contains(got, secret) {
				t.Errorf("%q keeps the secret", got)
			}
		})
	}
}

func TestReference(t *testing.T) {
	const pinned = "example.org:5000/a:b@sha256:0123456789abc"
	tests := []struct{ name, input, want string }{
		{"login", "me:" + secret + "@example.org/a:b", "***@example.org/a:b"},
		{"login before a bare host", "me:" + secret + "@example.org", "***@example.org"},
		{"login before a port", "me:" + secret + "@registry:5000", "***@registry:5000"},
		{"nor is one after a bare name", "a:b@sha256:0123456789abc", "a:b@sha256:0123456789abc"},
		{"query", "https://example.org/r.json?t=" + secret, "https://example.org/r.json?***"},
		{"a digest is no login", pinned, pinned},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if got := Reference(test.input); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}
