package redact

import (
	"strings"
	"testing"
)

func TestStepsKeepTheirMeaning(t *testing.T) {
	for given, want := range map[string]string{
		"/bin/sh -c pip install torch==2.4.0":                                  "RUN pip install torch==2.4.0",
		"/bin/sh -c #(nop) COPY dir:ab in /opt":                                "COPY dir:ab in /opt",
		"RUN |2 A=b C=d /bin/bash -o pipefail -c mamba install x=1 # buildkit": "RUN mamba install x=1",
	} {
		if got := Step(given); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSecretsAreRemoved(t *testing.T) {
	const secret = "s3cretS3CRETvalue"
	for _, step := range []string{
		"|1 ANY=% /bin/sh -c make", "RUN pip install -i https://me:%@example.org/simple x", "ENV HF_TOKEN=%", "RUN X='a %' make",
		"RUN curl -H 'Authorization: Bearer %' x", "RUN curl -u me:% x", "RUN tool --password % x", "RUN tool --api-key=%",
		"RUN wget https://example.org/x?sig=%", "RUN conda install -c https://example.org/t/%/x y", "RUN echo % | docker login", "RUN login hf_%",
	} {
		if got := Step(strings.Replace(step, "%", secret, 1)); strings.Contains(got, secret) {
			t.Errorf("%q keeps it", got)
		}
	}
	for given, want := range map[string]string{
		"me:" + secret + "@example.org/a:b":         "***@example.org/a:b",
		"https://example.org/r.json?t=" + secret:    "https://example.org/r.json?***",
		"example.org:5000/a:b@sha256:0123456789abc": "example.org:5000/a:b@sha256:0123456789abc",
	} {
		if got := Reference(given); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
