package apiserver

import (
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// withoutConsequences drops each problem that only compares a value with one that is refused in itself.
func withoutConsequences(problems []rule.Problem, podSpec rule.Path) []rule.Problem {
	var own []rule.Path
	for _, problem := range problems {
		if comparedWith(problem, podSpec) == nil {
			own = append(own, problem.Path)
		}
	}
	return slices.DeleteFunc(problems, func(problem rule.Problem) bool {
		return slices.ContainsFunc(comparedWith(problem, podSpec), func(other rule.Path) bool {
			return slices.ContainsFunc(own, func(refused rule.Path) bool { return refused.Is(other) })
		})
	})
}

// comparedWith returns the values that a problem holds against each other, or nil if it is about one value alone.
func comparedWith(problem rule.Problem, podSpec rule.Path) []rule.Path {
	path, says := problem.Path, func(words string) bool { return strings.Contains(problem.Detail, words) }
	beside := func(name string) []rule.Path { return []rule.Path{path.Parent().Child(name)} }
	switch {
	case says("equal to completions"), says("too large index"), says("number of specified completions"):
		return []rule.Path{podSpec.Parent().Parent().Child("completions")}
	case says("specified succeededIndexes field"):
		return append(beside("succeededIndexes"), podSpec.Parent().Parent().Child("completions"))
	case says(" limit of ") && path.EndsWith("resources.requests.*"):
		request, limit := ResourceSides(path)
		return []rule.Path{request, limit}
	case says("pod limits of"):
		return []rule.Path{podSpec.Child("resources", "limits").Key(path.Last())}
	case says("can only be set when"):
		return beside("type")
	case says("can only use minDomains"):
		return beside("whenUnsatisfiable")
	case says("effect must be 'NoExecute'"):
		return beside("effect")
	case says("for init containers without restartPolicy=Always"):
		return beside("restartPolicy")
	case says("container or initContainer names"):
		return []rule.Path{podSpec.Child("containers"), podSpec.Join("containers[*].name"), podSpec.Join("initContainers[*].name")}
	case says("pod.spec.resourceClaims"):
		return []rule.Path{podSpec.Join("resourceClaims[*].name")}
	}
	return nil
}
