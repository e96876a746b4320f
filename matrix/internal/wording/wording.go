// Package wording fits texts about an image to packages, of which none has been built.
package wording

import "strings"

var forEnvironment = strings.NewReplacer(
	", and rebuild the image", "",
	"the image", "the environment",
	"The image", "The environment",
	"an image", "an environment",
	"Check the tag and the platform, or install", "Install",
)

// ForEnvironment leaves "a base image" and "no kernel image" alone.
func ForEnvironment(text string) string { return forEnvironment.Replace(text) }
