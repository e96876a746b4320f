// Package finding has the words in which checks answer: verdicts, codes, findings
// and remedies.
package finding

import (
	"cmp"
	"slices"
)

// Finding is one reason behind a verdict. With only a Code and a Message, it is a note.
type Finding struct {
	Code Code
	// Limit is the best verdict that the finding leaves possible. A note or a warning
	// need not set it, so read it through the method Verdict.
	Limit Verdict
	// Warns makes a warning of a finding that does not limit the verdict.
	Warns bool

	// Message is a sentence without its full stop.
	Message string
	// Remedy is what to do. All but notes need one.
	Remedy Remedy
	// Explanation and Notes are whole sentences, which come before and after the remedy.
	Explanation, Notes string
	// Symptom is the error text that a user would meet.
	Symptom string
	// Source is where the rule comes from.
	Source string

	// Component, Path and Environment say what it is about.
	Component, Path, Environment string

	// Member names the software that has it, or that loads the library that has it.
	Member string
	// NeedsNewerDriver is set if a newer driver may mend it. Which one is known only
	// at the end, so Remedy has just the other way out.
	NeedsNewerDriver bool

	// Cause is the folder of the library that lacks a symbol. Findings with the same one are merged.
	Cause string
	// Repeats are about other files that the same step would mend. Only the gate tells them apart.
	Repeats []Finding
	// Lacks is the SONAME of the library that is missing.
	Lacks string
	// IsAbsentLibrary is set if that is one of CUDA's, and is not merely out of reach.
	IsAbsentLibrary bool
	// Without names what the image runs without, by design.
	Without string
	// Disables marks a component as unusable, although the verdict stays.
	Disables bool
	// Failure is the finding that a note with Without was made from, if there is one.
	Failure *Finding
	// IsOfOtherRelease is set where a missing symbol shows that software is built for another release of its framework.
	IsOfOtherRelease bool
}

// Unweighed returns the failure that a note stands for.
func (f Finding) Unweighed() Finding {
	if f.Failure != nil {
		return *f.Failure
	}
	f.Without, f.Disables = "", false
	return f.LimitedTo(Fails)
}

// Verdict is the finding's Limit, which is Runs unless it sets one.
func (f Finding) Verdict() Verdict { return cmp.Or(f.Limit, Runs) }

// LowersVerdict is false for a note, and for a warning that leaves the verdict at runs.
func (f Finding) LowersVerdict() bool { return f.Verdict() != Runs }

// Costs is true of a finding that lowers the verdict, or says that the image runs without something.
func (f Finding) Costs() bool { return f.LowersVerdict() || f.Without != "" }

// Severity follows from the limit.
func (f Finding) Severity() Severity {
	switch {
	case f.Verdict().WorseThan(Unknown):
		return Error
	case f.LowersVerdict() || f.Warns:
		return Warning
	}
	return Note
}

// AddNote appends a sentence to Notes, unless it is empty.
func (f *Finding) AddNote(sentence string) { f.Notes = joinSentences(f.Notes, sentence) }

// IsUnreadableFile reports whether the finding is about one file or folder that could not be read.
func (f Finding) IsUnreadableFile() bool {
	return f.Code == Unreadable && f.Limit == Unknown && f.Path != ""
}

// LimitedTo returns the finding with another limit. With Runs, it is a note.
func (f Finding) LimitedTo(limit Verdict) Finding {
	f.Limit, f.Warns = limit, false
	return f
}

// List is the reasons behind one outcome.
type List []Finding

// Verdict is the worst limit in the list.
func (list List) Verdict() Verdict {
	verdict := Runs
	for i := range list {
		verdict = Worst(verdict, list[i].Verdict())
	}
	return verdict
}

// Has reports whether a finding has the code.
func (list List) Has(code Code) bool {
	return slices.ContainsFunc(list, func(f Finding) bool { return f.Code == code })
}

// Disables reports whether a finding marks its component as unusable.
func (list List) Disables() bool {
	return slices.ContainsFunc(list, func(f Finding) bool { return f.Disables })
}

// First returns the first finding with a limit.
func (list List) First(limit Verdict) (Finding, bool) {
	for _, f := range list {
		if f.Verdict() == limit {
			return f, true
		}
	}
	return Finding{}, false
}

// Keep returns a new list of the findings that pass a test.
func (list List) Keep(test func(Finding) bool) List {
	return slices.DeleteFunc(slices.Clone(list), func(f Finding) bool { return !test(f) })
}
